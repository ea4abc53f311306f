"""What a file in `pages/` says of its page, and running the view that an address opens."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.util import module_from_spec, spec_from_file_location
from pkgutil import resolve_name

from explorer import locations
from explorer.cache import shared
from explorer.errors import InputError
from explorer.figures import blocks
from explorer.figures.blocks import Block
from explorer.figures.figure import Figure
from explorer.figures.safe import Html
from explorer.views.layout import Layout, Message, Part
from explorer.views.page import Page
from explorer.views.params import ChoiceParam

TABS_IN_SIGHT = 4
HOME = "home"  # The file of the page whose path is empty.
INDEX = "index"
MARKS = "marks"
WITHOUT_FIGURES = (INDEX, MARKS)  # Each host draws these pages itself.


@dataclass(frozen=True)
class View:
    id: str  # Its name in an address.
    label: str
    function: str  # Within this package: "masks.edit:edit" is `edit` in masks/edit.py.
    question: str = ""  # That it answers, as the index lists it.
    words: str = ""  # Other names for its idea, between commas, by which a search finds it.
    needs: str = ""  # What it needs that a browser lacks. The static site shows a worked example.

    def draw(self, page: Page) -> Figure:
        """Its module is imported now, so a page costs only the views that someone opens."""
        if not self.function:
            raise InputError(f"“{self.label}” has no figure. Give the address of a view.")
        return resolve_name(f"explorer.views.{self.function}")(page)


@dataclass(frozen=True)
class Experiment:
    """A "Try this" button. A test checks its claim against the shipped weights."""

    label: str
    claim: str
    settings: Mapping[str, str]


@dataclass(frozen=True)
class PageSpec:
    title: str
    lede: str  # The sentence under the title, as HTML.
    views: Sequence[View]
    experiments: Sequence[Experiment]
    heading: str = ""  # On the page, if it is not the title.
    beside_heading: str = ""  # The name of a `HostPart`.
    tab_name: str = "view"  # The parameter that says which view is open.
    tab_resets: Sequence[str] = ("step",)  # Parameters that mean something else in each view.

    @property
    def tabs(self) -> ChoiceParam:
        labels = {view.id: view.label for view in self.views}
        return ChoiceParam(self.tab_name, "The open tab", self.views[0].id, labels)

    def view_at(self, address: Mapping[str, str]) -> View:
        wanted = address.get(self.tab_name)
        return next((view for view in self.views if view.id == wanted), self.views[0])

    def tabs_beside(self, open_view: View) -> tuple[list[View], list[View]]:
        """The views that have a tab, which the open one always does, and those in the menu."""
        in_sight = list(self.views[:TABS_IN_SIGHT])
        if open_view not in in_sight:
            in_sight[-1] = open_view
        return in_sight, [view for view in self.views if view not in in_sight]

    def experiments_of(self, view: View) -> list[Experiment]:
        return [each for each in self.experiments if self.view_at(each.settings) == view]

    def open_view(self, page: Page) -> View:
        """An id that no view has is rejected, so the host says that it shows the first."""
        if len(self.views) == 1 and not page.is_given(self.tab_name):
            return self.views[0]
        return self.view_at({self.tab_name: page.read(self.tabs)})

    def title_of(self, view: View) -> str:
        if len(self.views) == 1:
            return self.heading or self.title
        return f"{self._title_before(':')} {view.label}"

    def _title_before(self, mark: str) -> str:
        """A title that is a question has its own mark."""
        return self.title if self.title.endswith("?") else self.title + mark

    def caption(self, page: Page) -> str:
        models = ", ".join(page.models_used) or "none"
        seed = page.settings.get("seed", "0")
        return (
            f"Attention Explorer, {self._title_before('.')} Model: {models}. "
            f"Text: {page.text_used}. Seed: {seed}."
        )

    def run(self, page: Page) -> Figure:
        """The open view's figure, with the caption, settings and words that it gave its page."""
        view = self.open_view(page)
        figure = view.draw(page)
        layout = page.layout
        layout.below[:0] = [blocks.small_print(note) for note in figure.notes if note]
        return replace(
            figure,
            title=self.title_of(view),
            caption=self.caption(page),
            settings=page.settings,
            messages=messages_in(layout),
            notes=notes_in(layout),
        )


def messages_in(layout: Layout) -> list[Html]:
    return _words_in([*layout.beside, *layout.above])


def notes_in(layout: Layout) -> list[Html]:
    return _words_in([*layout.below, *layout.foot])


def _words_in(parts: Sequence[Part]) -> list[Html]:
    return [
        part.sentence if isinstance(part, Message) else part
        for part in parts
        if isinstance(part, Message | Block)
    ]


@shared.forever
def paths() -> list[str]:
    """Of every page that has figures, in no useful order. `app.py` has the order of the menu."""
    names = sorted({file.stem for file in locations.PAGES.glob("[!_]*.py")} - {*WITHOUT_FIGURES})
    return ["" if name == HOME else name.replace("_", "-") for name in names]


@shared.forever
def load(path: str) -> PageSpec:
    """The page at `/path`. It is found by its file, since `pages/` is no package of a wheel."""
    if path not in [*paths(), *WITHOUT_FIGURES]:
        known = ", ".join(f"/{each}" for each in paths())
        raise InputError(f"There is no page “/{path}”. The pages are {known}.")
    file = locations.PAGES / f"{path.replace('-', '_') or HOME}.py"
    found = spec_from_file_location(f"pages.{file.stem}", file)
    assert found
    assert found.loader
    module = module_from_spec(found)
    found.loader.exec_module(module)
    return module.PAGE
