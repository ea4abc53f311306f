"""A figure as a plain value: what is drawn, what is said of it, and what computed it.

It knows nothing of pixels or of Streamlit. A host gives it room, and draws it.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from explorer.figures.panels import Panel
from explorer.figures.safe import Html, Sentence, as_html
from explorer.figures.tables import Numbers, Rows

Column = Panel | Sequence[Panel]  # Several panels stand one above another.
Function = Callable[..., object]


@dataclass(frozen=True)
class Latex:
    """A formula. Only numbers go into it; the words that they belong to are named beside it."""

    source: str


@dataclass(frozen=True)
class Code:
    """A function for "The code". Unless it ran for this figure, `note` says why it is there."""

    function: Function
    note: str = ""

    @property
    def path(self) -> str:
        return self.function.__module__.replace(".", "/") + ".py"

    @property
    def source(self) -> str:
        return inspect.cleandoc("\n" + inspect.getsource(self.function))


@dataclass(frozen=True)
class Listing:
    """The same as text, for where its function cannot be imported."""

    path: str
    note: str
    source: str


def ran_earlier(function: Function) -> Code:
    """For what made a bundled model or a recorded study."""
    return Code(function, "This ran earlier, and the page shows what it made.")


def plain_version(function: Function) -> Code:
    """For a function whose faster twin, or whose twin in the browser, did the work."""
    return Code(function, "This is the plain version of what ran. Tests hold the two equal.")


@dataclass(frozen=True)
class Frame:
    """Panels side by side, and the sentence under them."""

    columns: Sequence[Column]
    notice: Sentence = ""
    label: str = ""  # Beside the stepper.
    banner: Panel | None = None  # Across the top.

    @property
    def stacks(self) -> list[list[Panel]]:
        return [[column] if isinstance(column, Panel) else list(column) for column in self.columns]

    @property
    def panels(self) -> list[Panel]:
        banner = [self.banner] if self.banner else []
        return banner + [panel for stack in self.stacks for panel in stack]


@dataclass(frozen=True, repr=False)
class Figure:
    """All frames go to the browser at once, so stepping asks nothing of the server."""

    frames: Sequence[Frame]
    stepper: str = "step"  # The parameter that says which of several frames is open.
    pace: int = 1100  # Milliseconds for each frame, when playing.
    plays: bool = False  # Whether the stepper starts by itself, and goes on as frames are added.
    is_silent: bool = False  # Whether even the panels that write their own sentences must not.
    # Parameters that the frames depend on, and that another view's figure may have moved.
    needs: Sequence[str] = ()
    formula: Latex | None = None  # Always in sight, unlike `maths`.
    notes: Sequence[Sentence] = ()  # Small print, under the sentence.
    maths: Sequence[Latex | Sentence] = ()
    code: Sequence[Function | Code] = ()

    # The host adds these, from what the view asked of its page.
    title: str = ""
    caption: str = ""
    settings: Mapping[str, str] = field(default_factory=dict)
    messages: Sequence[Html] = ()  # What stands above the picture.
    address: str = ""  # That opens it again. A figure of an upload has none.

    def __repr__(self) -> str:
        return f"Figure({self.notice!r})"

    def _repr_html_(self) -> str:
        """Notebooks call this to draw a cell's last value."""
        from explorer.figures import saved  # It imports this module.

        return saved.for_notebook(self)

    def save(self, path: str | Path) -> None:
        """Write one interactive file that needs no network (.html), or the numbers (.csv)."""
        from explorer.figures import saved

        saved.save(self, path)

    @property
    def scripts(self) -> set[str]:
        """The JavaScript modules that draw its panels."""
        return {panel.script for frame in self.frames for panel in frame.panels}

    @property
    def frame(self) -> Frame:
        """The one that is open."""
        return self.frames[int(self.settings.get(self.stepper, 0)) if self.frames[1:] else 0]

    @property
    def panels(self) -> list[Panel]:
        return self.frame.panels

    @property
    def notice(self) -> str:
        """The sentence under the open frame, as plain text."""
        return as_html(self.frame.notice).text

    @property
    def numbers(self) -> list[Numbers]:
        """Of the open frame: a table for each panel, and then any further ones."""
        by_panel = [panel.tables(self.title) for panel in self.panels]
        further = [table for tables in by_panel for table in tables[1:]]
        return [tables[0] for tables in by_panel] + further

    @property
    def tables(self) -> list[Rows]:
        """Each of `numbers` as a list of rows, with its headings first."""
        return [table.rows() for table in self.numbers]

    @property
    def listings(self) -> list[Code]:
        return [each if isinstance(each, Code) else Code(each) for each in self.code]
