"""Saying so, where a link asks for something that the page does not have."""

from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.ui.drawing import words
from explorer.ui.host import Answer
from explorer.ui.session import address, uploads
from explorer.views.common import model_picker
from explorer.views.common.trained_models import OF_UPLOAD, OWN
from explorer.views.spec import PageSpec, View


def draw(spec: PageSpec, view: View, answer: Answer) -> None:
    here = address.current()
    missing = dict(answer.missing)
    if uploads.is_on_an_upload({name: answer.rejected[name] for name in missing}):
        missing = {}  # `reading.py` tells of that, and the rest will fit once the text is loaded.
    if here.values.get("model") in (*model_picker.offered(), OWN, OF_UPLOAD):
        missing.pop("model", None)  # The view says why it cannot use that one.
    if here.values.get(spec.tab_name, view.id) != view.id:
        missing[spec.tab_name] = view.label
    told = [
        _sentence(name, wanted, shown)
        for name, shown in missing.items()
        if (wanted := here.linked.get(name)) and wanted == here.values.get(name)
    ]
    if told:
        words.message(safe.sentences(*told))


def _sentence(name: str, wanted: str, shown: str) -> Html:
    return safe.fill(
        "This link asks for {wanted}, which is not here, so the page uses {shown}.",
        wanted=safe.word(f"{name}={safe.shorten(wanted, 60)}"),
        shown=safe.word(shown) if shown else "none",
    )
