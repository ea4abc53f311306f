"""What a view puts around its figure, as plain values. The Streamlit host draws them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.blocks import Block
from explorer.figures.safe import Html, Sentence
from explorer.jobs.requests import Request
from explorer.views.own_model import OwnModel
from explorer.views.params import Param

Widget = Literal["box", "live box", "menu", "buttons", "slider", "number", "switch"]
Changes = Mapping[str, str | None]  # New values of parameters. None clears one.


@dataclass(frozen=True)
class Control:
    widget: Widget
    param: Param[Any]
    value: Any
    resets: Sequence[str] = ()  # Parameters that lose their meaning when this one changes.
    width: float = 0  # In rem. With 0, it takes what is left of its row.


@dataclass(frozen=True)
class Button:
    label: str
    changes: Changes
    quotes: bool = False  # Whether the label is a visitor's word, which must stay text.
    is_main: bool = False  # The one to press, drawn in the accent colour.


@dataclass(frozen=True)
class Search:
    """A box whose words are no parameter. `find` turns them into changes, or None for no match."""

    label: str
    find: Callable[[str], Changes | None]
    no_match: str


@dataclass(frozen=True)
class Download:
    label: str
    file_name: str
    content: Callable[[], bytes]


@dataclass(frozen=True)
class Link:
    label: str
    path: str
    parameters: Mapping[str, str]


@dataclass(frozen=True)
class KeepModel:
    """A button that makes this the visitor's model, in place of the one that they have."""

    label: str
    model: OwnModel


@dataclass(frozen=True)
class NewRow:
    """Controls, buttons, downloads and links stand side by side, until one of these."""


@dataclass(frozen=True)
class Message:
    sentence: Html
    is_problem: bool = False
    buttons: Sequence[Button] = ()


@dataclass(frozen=True)
class ProgressBar:
    requests: Sequence[Request]
    doing: str
    live: bool = False  # Whether the figure is drawn anew as the work goes on.


@dataclass(frozen=True)
class HostPart:
    """Something that only the Streamlit host can offer. See `ui/host_parts/`."""

    name: Literal[
        "text boxes", "reading options", "second text box", "vector box", "model box", "welcome"
    ]


SmallPart = Control | Button | Search | Download | Link | KeepModel  # These share a row.
Part = SmallPart | NewRow | Message | ProgressBar | HostPart | Block


@dataclass
class Layout:
    controls: list[Part] = field(default_factory=list)
    popovers: dict[str, list[Part]] = field(default_factory=dict)  # They end the first row.
    above: list[Part] = field(default_factory=list)
    beside: list[Part] = field(default_factory=list)
    below: list[Part] = field(default_factory=list)
    foot: list[Part] = field(default_factory=list)  # After "Try this".

    @property
    def parts(self) -> list[Part]:
        areas = [self.controls, *self.popovers.values(), self.above, self.beside, self.below]
        return [part for area in [*areas, self.foot] for part in area]


class Refusal(InputError):
    """An `InputError` whose message has markup, or buttons that mend the input."""

    def __init__(self, sentence: Sentence, buttons: Sequence[Button] = ()) -> None:
        self.message = Message(safe.as_html(sentence), is_problem=True, buttons=buttons)
        super().__init__(self.message.sentence.text)


class NotReady(Exception):
    """The view has nothing to draw until a job has ended."""
