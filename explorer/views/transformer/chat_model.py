"""Choosing a chat model. None is bundled, and none is downloaded until someone asks for it."""

from pathlib import Path

from explorer.figures import safe
from explorer.models.hub import files
from explorer.views.common.model_picker import find_or_download, tell_if_model_is_unsuited
from explorer.views.common.trained_models import PLACES_IN_A_MODEL
from explorer.views.layout import Button, NotReady, Refusal
from explorer.views.page import Page
from explorer.views.params import ChoiceParam

USUAL = Path(files.CHAT_MODEL).name


def choose_chat_model(page: Page) -> str:
    """The usual one, or one that the lecturer has added. There is a menu only if there are any."""
    options = {name: name for name, source in files.offered().items() if files.may_chat(source)}
    if len(options) > 1:
        name = page.menu("model", "Model", options, USUAL, resets=PLACES_IN_A_MODEL, width=18)
    else:
        name = page.read(ChoiceParam("model", "Model", USUAL, options))
    tell_if_model_is_unsuited(page, shown=name)
    page.credit_model(name)
    return name


def find_chat_model(page: Page, name: str) -> Path:
    source = files.offered()[name]
    if folder := files.find(source):
        return folder
    if not page.is_given("model") or "model" in page.rejected:
        how = safe.fill(
            "This view needs a chat model, and {name} is not on this machine yet. Download it "
            "here, once, or run <code>attention-explorer fetch {name}</code> where the app is "
            "installed.",
            name=name,
        )
        raise Refusal(
            how, [Button(f"Download the model{files.size_note(source)}", {"model": name})]
        )
    if folder := find_or_download(page, name, source):
        return folder
    raise NotReady
