"""A board: panels side by side, in one frame or in several that the stepper turns.

All frames go to the browser at once, so stepping asks nothing of the server.
"""

from collections.abc import Sequence
from dataclasses import dataclass, is_dataclass
from typing import Any

import numpy as np

from explorer.ui import parts
from explorer.ui.address import Param
from explorer.ui.figures import envelope
from explorer.ui.figures.panels import Click, Panel
from explorer.ui.safe import Html

Column = Panel | Sequence[Panel]


@dataclass(frozen=True)
class Frame:
    columns: Sequence[Column]
    notice: Html | None = None
    label: str = ""  # Beside the stepper.
    banner: Panel | None = None  # Across the top.


def show(
    *columns: Column,
    taken: float,
    banner: Panel | None = None,
    key: str = "",
    needs: Sequence[Param[Any]] = (),
) -> None:
    """One frame. `taken` is the height, in rem, that the rest of the first screen needs."""
    play([Frame(columns, banner=banner)], None, taken=taken, key=key, needs=needs)


def play(
    frames: Sequence[Frame],
    step: Param[int] | None,
    *,
    taken: float,
    pace: int = 1100,
    key: str = "",
    needs: Sequence[Param[Any]] = (),
) -> None:
    """`needs` are parameters that the frames depend on, and that another figure may have moved."""
    packer = _Packer()
    packed = [
        {
            "columns": [packer.pack([c] if isinstance(c, Panel) else c) for c in frame.columns],
            "banner": packer.pack(frame.banner),
            "label": frame.label,
            "notice": parts.notice_of(frame.notice).markup if frame.notice else "",
        }
        for frame in frames
    ]
    data = {
        "frames": packed,
        "shared": packer.shared,
        "stepper": step and step.name,
        "pace": pace,
        "taken": taken,
        "needs": [param.name for param in needs],
    }
    params = [*packer.params.values(), *needs, *([step] if step else [])]
    envelope.show("board", data, packer.arrays, params=params, key=key)


class _Packer:
    """Dataclasses as JSON. An array, panel or long list that frames share is sent once."""

    def __init__(self) -> None:
        self.arrays: dict[str, np.ndarray] = {}
        self.shared: list[object] = []
        self.params: dict[str, Param[Any]] = {}
        self._seen: dict[int, tuple[object, object]] = {}  # Held, so that no id is used again.

    def pack(self, value: Any) -> object:  # noqa: ANN401
        if value is None or isinstance(value, str | int | float):
            return value
        if isinstance(value, np.generic):
            return value.item()
        if id(value) not in self._seen:
            self._seen[id(value)] = value, self._pack_new(value)
        return self._seen[id(value)][1]

    def _pack_new(self, value: Any) -> object:  # noqa: ANN401
        if isinstance(value, np.ndarray):
            self.arrays[name := str(len(self.arrays))] = value
            return {"$array": name}
        if isinstance(value, Click):
            self.params[value.param.name] = value.param
            return {"param": value.param.name, "by": value.by, "values": [*map(str, value.values)]}
        packed: Any
        if is_dataclass(value):
            packed = {name: self.pack(each) for name, each in vars(value).items()}
            if not isinstance(value, Panel):
                return packed
            packed["kind"] = type(value).__name__.lower()
        elif len(packed := [self.pack(each) for each in value]) < 6:
            return packed
        self.shared.append(packed)
        return {"$shared": len(self.shared) - 1}
