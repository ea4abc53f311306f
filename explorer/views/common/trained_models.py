"""The decoders that were trained here, for any menu of models: the visitor's own and the class's.

A link names them by a role, never by their content, so `model=own` is each visitor's own model.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from explorer import classroom, locations
from explorer.analysis.examples import looks_english
from explorer.errors import InputError
from explorer.figures import safe
from explorer.text.corpus import Corpus
from explorer.training.own_plan import check_length
from explorer.views.common import text_training
from explorer.views.common.texts import PLACES_IN_A_TEXT, UPLOAD
from explorer.views.layout import Button, Link
from explorer.views.own_model import ComingModel, Training
from explorer.views.page import Page
from explorer.views.params import ChoiceParam

if TYPE_CHECKING:
    from explorer.models.decoder import Decoder

OWN = "own"
OF_UPLOAD = UPLOAD  # As with the class's, the model of a text has the id of that text.
YOUR_MODEL = "Your model"
# Parameters that point into one model, and mean nothing in the next.
PLACES_IN_A_MODEL = (
    *("layer", "head", "overlay", "off", "map", "residual"),
    *("token", "key", "start", "step"),
)


@dataclass(frozen=True)
class Trained:
    name: str  # For people.
    key: str  # For caches.
    decoder: "Decoder"


def trained_options(page: Page) -> dict[str, str]:
    """Their labels, by their ids. Choosing the model of a text trains it, if nobody has yet."""
    if locations.IN_BROWSER:  # It cannot train a transformer.
        return {}
    options = {OWN: YOUR_MODEL} if page.own_model else {}
    if page.upload and not _has_model_of_upload(page):
        options[OF_UPLOAD] = "A model of your text"
    texts = classroom.texts()
    return options | {name: f"Class model: {label}" for name, (label, _) in texts.items()}


def with_trained(page: Page, label: str, default: str, options: Mapping[str, str]) -> ChoiceParam:
    """The parameter `model`, with the trained decoders after these options.

    Once the model of the upload is trained it is the visitor's own, while the address stays.
    """
    aliases = {OF_UPLOAD: OWN} if _has_model_of_upload(page) else {}
    return ChoiceParam("model", label, default, {**options, **trained_options(page)}, aliases)


def _has_model_of_upload(page: Page) -> bool:
    own = page.own_model
    return bool(own and page.upload and own.text_digest == page.upload.digest)


def open_trained(page: Page, name: str, meanwhile: str = "") -> Trained | None:
    """One of `trained_options`, or None after showing its training's progress or its refusal."""
    if name == OWN and (own := page.own_model):
        page.use_trained(own.key, own.decoder, credit=f"your model, {own.about}")
        return Trained("your model", own.key, own.decoder)
    corpus = _text_of(page, name)
    assert corpus
    try:
        check_length(corpus)
    except InputError as error:
        page.warn(f"{error} {meanwhile}")
        return None
    request = text_training.start_round(page, f"model-of-{name}", corpus, text_training.USUAL)
    about = trained_on(corpus)
    if name == OF_UPLOAD:
        training = Training(name, text_training.USUAL, rounds=1)
        page.expect_model(ComingModel(request, "upload", about, corpus.digest, training))
    whose = "your model" if name == OF_UPLOAD else "the class model"
    if request.outcome is None:
        page.finished([request], f"Training {whose}")
        page.told_of_language.add(name)
        page.remark(meanwhile)
        with page.below():
            page.add(Link("Watch it learn", "lab", {"view": "text", "source": name, "rounds": "1"}))
        return None
    trained = Trained(whose, str(request.key), request.outcome.result.model)
    page.use_trained(trained.key, trained.decoder, credit=f"{whose}, {about}")
    return trained


def trained_on(corpus: Corpus) -> str:
    return "trained on " + safe.shorten(", ".join(each.name for each in corpus.origins), 60)


def _text_of(page: Page, name: str) -> Corpus | None:
    if name == OF_UPLOAD:
        return page.upload
    return classroom.texts()[name][1] if name in classroom.texts() else None


def offer_trained(page: Page, shown: str) -> None:
    """Call it after reading `model`, if that chose `shown`, a model that reads only English."""
    if page.rejected.get("model") in (OWN, OF_UPLOAD):
        page.tell(
            f"This link was made with a visitor's own model, and models do not travel with links. "
            f"This is {shown}. Train or upload one on the page “Train a transformer”."
        )
        return
    name = page.given("source") if page.given("source") in classroom.texts() else OF_UPLOAD
    corpus = _text_of(page, name)
    if corpus is None or _is_english(corpus):
        return
    if name != OF_UPLOAD:
        text, action = "This text", "Use the class model"
    else:
        text = "Your text"
        action = "Use your model" if _has_model_of_upload(page) else "Train a model on your text"
    places = (*PLACES_IN_A_MODEL, *(PLACES_IN_A_TEXT if page.given("source") != name else ()))
    changes = {**dict.fromkeys(places), "model": name, "source": name}
    buttons = [] if locations.IN_BROWSER else [Button(action, changes)]
    if page.settings.get("source", page.given("source")) != name:  # The picture is of another text.
        with page.below():
            for button in buttons:
                page.add(button)
        return
    page.tell(
        f"{text} does not look like English, which is all that {shown} learned to read, so its "
        "guesses there mean little.",
        buttons,
    )
    page.told_of_language.add(name)


def _is_english(corpus: Corpus) -> bool:
    """It is judged in its middle, since a book in any language may have an English preface."""
    middle = len(corpus.lines) // 2
    return looks_english(" ".join(line[:300] for line in corpus.lines[middle : middle + 20]))
