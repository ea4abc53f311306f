"""Running the open view, and all that a host needs of it to draw the page."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from explorer import classroom, locations
from explorer.errors import NEEDS_THE_APP, InputError
from explorer.figures import safe, saved
from explorer.figures.figure import Code, Latex, Listing
from explorer.figures.packing import Packed, pack
from explorer.figures.safe import Html, Sentence
from explorer.views.common.trained_models import OF_UPLOAD, OWN
from explorer.views.layout import Layout, NotReady, Refusal
from explorer.views.page import Page
from explorer.views.params import Param
from explorer.views.spec import PageSpec, messages_in, notes_in
from explorer.visits.address import Address
from explorer.visits.homework import OpenTask
from explorer.visits.visit import is_on_an_upload

LONGEST_IN_CAPTION = 100


@dataclass(frozen=True)
class Answer:
    """All that one run of a view gave, ready to be drawn."""

    layout: Layout
    caption: str
    settings: Mapping[str, str]
    rejected: Mapping[str, str]
    missing: Mapping[str, str]
    counted_tokens: Mapping[str, Sequence[Hashable]]
    picture: Packed | None = None
    formula: Latex | None = None
    maths: Sequence[Latex | Sentence] = ()
    code: Sequence[Code | Listing] = ()
    is_fixed: bool = False  # Whether it is a homework's task, which no click may change.
    params: Mapping[str, Param[Any]] = field(default_factory=dict)  # All that the view read.

    def label(self, here: Address) -> dict[str, object]:
        """The value and the stamp of each parameter that the picture reads or sets."""
        names = self.picture.params if self.picture else []
        values = {name: self.settings.get(name, here.values.get(name, "")) for name in names}
        return {
            "drawing": "board",
            "params": {name: [value, here.stamp_of(name)] for name, value in values.items()},
            "pins": [name for name in self.counted_tokens if name in names],
            "isFixed": self.is_fixed,
        }

    def drop_rejected_choices(self, here: Address) -> None:
        """Such as a token that the edited text no longer has. The picture must let go of it."""
        names = self.picture.params if self.picture else []
        here.change({name: None for name in names if name in self.rejected})

    def words(self, title: str, path: str, here: Address) -> dict[str, object]:
        """What a saved file or a report says around the picture."""
        has_link = not (self.is_fixed or is_on_an_upload(here.values))
        return {
            "title": title,
            "caption": self.caption,
            "link": classroom.link_to(f"/{path}") if has_link else "",
            "settings": {name: text[:LONGEST_IN_CAPTION] for name, text in self.settings.items()},
            **saved.words_around(messages_in(self.layout), notes_in(self.layout), self.formula),
        }


def run_view(spec: PageSpec, page: Page, task: OpenTask | None = None) -> Answer:
    """A view that refuses its input, or waits for a job, still has its controls."""
    figure = None
    if task and task.is_fixed and not is_on_an_upload(task.step.parameters):
        # Or the view would open on the student's text, which the marking does not have.
        page.upload = page.second_upload = page.uploaded_vectors = page.own_model = None
    try:
        figure = spec.run(page)
    except Refusal as refusal:
        page.layout.above.append(refusal.message)
    except InputError as error:
        page.warn(safe.as_html(str(error)))
    except ModuleNotFoundError:
        if not locations.IN_BROWSER:
            raise
        page.warn(NEEDS_THE_APP)
    except NotReady:
        pass
    if task:
        from explorer.visits import held_page  # Most visits have no use for it.

        figure = held_page.hold_back(page, figure, task)
    asked = (
        page.layout,
        spec.caption(page),
        page.settings,
        page.rejected,
        page.missing,
        page.counted_tokens,
    )
    if figure is None:
        return Answer(*asked)
    picture = pack(figure) if figure.frames else None
    is_fixed = bool(task and task.is_fixed)
    return Answer(
        *asked, picture, figure.formula, figure.maths, figure.listings, is_fixed, page.params
    )


def tell_of_missing(spec: PageSpec, here: Address, answer: Answer) -> Html:
    """Where a link asked for something that the page does not have, and what is shown instead."""
    # The host tells of a missing upload, and the rest will fit once that text is loaded.
    missing = {} if is_on_an_upload(answer.rejected) else dict(answer.missing)
    if "model" in missing and _is_known_model(answer.rejected["model"]):
        del missing["model"]  # The view says why it cannot use that one.
    view = spec.view_at(here.values)
    if here.values.get(spec.tab_name, view.id) != view.id:
        missing[spec.tab_name] = view.label
    told = [
        safe.fill(
            "This link asks for {wanted}, which is not here, so the page uses {shown}.",
            wanted=safe.word(f"{name}={safe.shorten(wanted, 60)}"),
            shown=safe.word(shown) if shown else "none",
        )
        for name, shown in missing.items()
        if (wanted := here.linked.get(name)) and wanted == here.values.get(name)
    ]
    return safe.sentences(*told)


def _is_known_model(name: str) -> bool:
    from explorer.views.common import model_picker  # Most pages have no use for it.

    return name in (OWN, OF_UPLOAD, *model_picker.offered())
