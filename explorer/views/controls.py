"""A view's controls. Each is a parameter of the address, and asking for its value declares it."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar

from explorer.views.layout import Control, Layout, NewRow, Part, Widget
from explorer.views.params import ChoiceParam, FlagParam, FloatParam, IntParam, Param, TextParam

T = TypeVar("T")
Names = Sequence[str]
POSITIONS = ("token", "key", "edit")  # The parameters that choose one token of a passage.


class Controls:
    """A value that is missing from the address, or makes no sense, gives the default.

    `resets` names the parameters that lose their meaning when this one changes, and a `width` is
    in rem. Controls appear in the order in which they are asked for.
    """

    def __init__(self, address: Mapping[str, str]) -> None:
        self._address = address
        self.params: dict[str, Param[Any]] = {}
        self.settings: dict[str, str] = {}  # The value that each parameter had, as text.
        self.rejected: dict[str, str] = {}  # The address's values that made no sense.
        self.passages: list[Sequence[Hashable]] = []  # The tokens of each that a model has read.
        self.layout = Layout()
        self._area = self.layout.controls

    # Parameters with no widget, which a figure sets when it is clicked or stepped.

    def read(self, param: Param[T]) -> T:
        value = param.default
        self.rejected.pop(param.name, None)
        if self.is_given(param.name):
            try:
                value = param.parse(self._address[param.name])
            except ValueError:
                self.rejected[param.name] = self._address[param.name]
        self.params[param.name] = param
        self.settings[param.name] = param.format(value)
        return value

    def index(self, name: str, label: str, *, count: int, default: int = 0) -> int:
        """One of `count` things, such as a token or a head."""
        return self.read(IntParam(name, label, default, least=0, most=count - 1))

    def step(self, count: int, default: int = 0) -> int:
        """Which of `count` frames is open."""
        return self.index("step", "The stepper's place", count=count, default=default)

    def is_given(self, name: str) -> bool:
        return name in self._address

    def given(self, name: str) -> str:
        """A parameter as the address has it, unchecked, before its control has been asked for."""
        return self._address.get(name, "")

    @property
    def missing(self) -> dict[str, str]:
        """What stands in for each rejected value, as the visitor sees it."""
        found = {}
        for name in self.rejected:
            param, used = self.params[name], self.settings[name]
            found[name] = param.options.get(used, used) if isinstance(param, ChoiceParam) else used
        return found

    @property
    def counted_tokens(self) -> dict[str, Sequence[Hashable]]:
        """For each parameter that chooses a token, the tokens that it counts."""
        return {
            name: self._tokens_numbering(param.most + 1)
            for name, param in self.params.items()
            if name in POSITIONS and isinstance(param, IntParam) and self.passages
        }

    def _tokens_numbering(self, count: int) -> Sequence[Hashable]:
        for tokens in self.passages:
            if len(tokens) - 1 <= count <= len(tokens):  # A view may leave out the last.
                return tokens
        # Other rows, such as whole words, are known to be the same only in the same text.
        text = hash(tuple(self.passages[0]))
        return [(text, row) for row in range(count)]

    # Parameters with a widget.

    def control(self, widget: Widget, param: Param[T], resets: Names = (), width: float = 0) -> T:
        value = self.read(param)
        self.add(Control(widget, param, value, resets, width))
        return value

    def text(
        self, name: str, label: str, default: str = "", *, live: bool = False, resets: Names = ()
    ) -> str:
        """A `live` box redraws the figure as the visitor types."""
        return self.control("live box" if live else "box", TextParam(name, label, default), resets)

    def menu(
        self,
        name: str,
        label: str,
        options: Mapping[str, str],
        default: str | None = None,
        *,
        resets: Names = (),
        width: float = 15,
    ) -> str:
        """`options` are labels by id, and the first is the usual default."""
        param = ChoiceParam(name, label, default or next(iter(options)), options)
        return self.control("menu", param, resets, width)

    def buttons(
        self,
        name: str,
        label: str,
        options: Mapping[str, str],
        default: str | None = None,
        *,
        resets: Names = (),
    ) -> str:
        param = ChoiceParam(name, label, default or next(iter(options)), options)
        return self.control("buttons", param, resets)

    def slider(
        self,
        name: str,
        label: str,
        default: int,
        *,
        least: int,
        most: int,
        resets: Names = (),
        width: float = 0,
    ) -> int:
        return self.control("slider", IntParam(name, label, default, least, most), resets, width)

    def float_slider(
        self,
        name: str,
        label: str,
        default: float,
        *,
        least: float,
        most: float,
        step: float,
        resets: Names = (),
        width: float = 0,
    ) -> float:
        param = FloatParam(name, label, float(default), float(least), float(most), step)
        return self.control("slider", param, resets, width)

    def number(
        self,
        name: str,
        label: str,
        default: int,
        *,
        least: int,
        most: int,
        resets: Names = (),
        width: float = 8,
    ) -> int:
        return self.control("number", IntParam(name, label, default, least, most), resets, width)

    def seed(self, name: str = "seed", *, resets: Names = ()) -> int:
        return self.number(name, "Seed", 0, least=0, most=9999, resets=resets)

    def switch(self, name: str, label: str, *, resets: Names = ()) -> bool:
        return self.control("switch", FlagParam(name, label, default=False), resets)

    # Where they go.

    def add(self, part: Part) -> None:
        self._area.append(part)

    def new_row(self) -> None:
        self.add(NewRow())

    def popover(self, label: str = "More") -> AbstractContextManager[None]:
        """What is asked for inside `with page.popover():` goes behind a button."""
        return self._placed_in(self.layout.popovers.setdefault(label, []))

    def beside(self) -> AbstractContextManager[None]:
        return self._placed_in(self.layout.beside)

    def below(self) -> AbstractContextManager[None]:
        return self._placed_in(self.layout.below)

    def foot(self) -> AbstractContextManager[None]:
        return self._placed_in(self.layout.foot)

    @contextmanager
    def _placed_in(self, area: list[Part]) -> Iterator[None]:
        outer = self._area
        self._area = area
        try:
            yield
        finally:
            self._area = outer
