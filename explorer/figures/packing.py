"""A figure as bytes for the browser, where `static/envelope.js` opens it.

An envelope is the length of a JSON header, the header, and then the arrays as float32.
An array of `SmallWeights` is followed by its codes and its gaps.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, is_dataclass
from typing import Any

import numpy as np

from explorer.figures import safe, small_weights
from explorer.figures.figure import Figure, Frame
from explorer.figures.palette import THEMES
from explorer.figures.panels import Click, Panel
from explorer.figures.safe import Html
from explorer.figures.small_weights import SmallWeights
from explorer.figures.tables import Live, Named, Numbers, count_rows, is_single, values_of

SHORT_LIST = 6  # A shorter one is repeated wherever it is used, which costs less than sharing it.
PLAIN = {str, int, float, bool, type(None)}


@dataclass(frozen=True)
class Packed:
    envelope: bytes
    params: list[str]  # Those that the browser reads or sets.
    scripts: list[str]  # The modules that draw its panels.


def pack(figure: Figure, *, round_small_weights: bool = False) -> Packed:
    packer = _Packer(figure.title, round_small_weights)
    stepper = figure.stepper if len(figure.frames) > 1 else None
    header = {
        "frames": [packer.pack_frame(frame) for frame in figure.frames],
        "shared": packer.shared,
        "scripts": packer.scripts,
        "stepper": stepper,
        "pace": figure.pace,
        "plays": figure.plays,
        "isSilent": figure.is_silent,
        "needs": list(figure.needs),
    }
    params = dict.fromkeys([*packer.params, *figure.needs, *([stepper] if stepper else [])])
    return Packed(envelope(header, packer.arrays), list(params), list(packer.scripts.values()))


def envelope(header: Mapping[str, Any], arrays: Mapping[str, np.ndarray | SmallWeights]) -> bytes:
    sizes: list[list[object]] = []
    buffers: list[bytes] = []
    for name, array in arrays.items():
        if isinstance(array, SmallWeights):
            sizes.append([name, array.exact.size, array.codes.size, array.gaps.size, array.size])
            padding = bytes(-(array.codes.size + array.gaps.size) % 4)
            buffers += [array.exact.tobytes(), array.codes.tobytes(), array.gaps.tobytes(), padding]
        else:
            sizes.append([name, array.size])
            buffers.append(np.asarray(array, dtype="<f4").tobytes())
    text = json.dumps({**header, "arrays": sizes}, allow_nan=False, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)  # A Float32Array must start on a multiple of four.
    return b"".join([len(text).to_bytes(4, "little"), text, *buffers])


def addressed(contents: bytes, **label: object) -> bytes:
    """An envelope behind a label with what only the host knows, such as the parameters' values.

    The two are apart so that a whole class can share the envelope.
    """
    return envelope({"palette": THEMES, **label}, arrays={}) + contents


class _Packer:
    """Dataclasses as JSON. An array, panel or long list that frames share is sent once."""

    def __init__(self, title: str, round_small_weights: bool) -> None:
        self.title = title
        self.round_small_weights = round_small_weights
        self.arrays: dict[str, np.ndarray | SmallWeights] = {}
        self.shared: list[object] = []
        self.params: list[str] = []
        self.scripts: dict[str, str] = {}  # By the kind of panel.
        self._seen: dict[int, tuple[object, object]] = {}  # Held, so that no id is used again.
        # The panels' arrays by where they start in memory, with their sizes and packed forms.
        self._starts: dict[object, tuple[int, object]] = {}

    def pack_frame(self, frame: Frame) -> dict[str, object]:
        return {
            "columns": [self.pack(stack) for stack in frame.stacks],
            "banner": self.pack(frame.banner),
            "label": frame.label,
            "notice": safe.as_html(frame.notice).markup,
        }

    def pack(self, value: object) -> object:
        if type(value) in PLAIN:  # Most values are, and this test is the quickest.
            return value
        if is_single(value):
            return value.item() if isinstance(value, np.generic) else value
        if id(value) not in self._seen:
            self._seen[id(value)] = value, self._pack_new(value)
        return self._seen[id(value)][1]

    def _pack_new(self, value: Any) -> object:  # noqa: ANN401
        if isinstance(value, (list, tuple)):  # The commonest, so it is looked for first.
            return self._pack_list(value)
        if isinstance(value, (np.ndarray, SmallWeights)):
            name = str(len(self.arrays))
            self.arrays[name] = value
            self._note_start(value, {"$array": name})
            return {"$array": name}
        if isinstance(value, Html):
            return value.markup
        if isinstance(value, dict):
            return {"$json": value}  # It goes as it is, so it cannot hold arrays.
        if isinstance(value, Click):
            self.params.append(value.param)
            return vars(value) | {"values": list(map(str, value.values))}
        if isinstance(value, Panel):
            self.params += value.params
            self.scripts[value.kind] = value.script
            fields = self._pack_fields(self._fields_of(value))
            tables = [self._pack_table(table) for table in value.tables(self.title)]
            return self._share(fields | {"kind": value.kind, "tables": tables})
        if is_dataclass(value):
            return self._pack_fields(vars(value))
        return self._pack_list(value)

    def _pack_list(self, value: Sequence[object]) -> object:
        if PLAIN.issuperset(map(type, value)):
            items: list[Any] = list(value)
        else:
            items = [self.pack(item) for item in value]
        return items if len(items) < SHORT_LIST else self._share(items)

    def _fields_of(self, panel: Panel) -> dict[str, object]:
        fields = dict(vars(panel))
        for name in panel.weight_fields if self.round_small_weights else ():
            if fields[name].size >= small_weights.FEWEST:
                exact, fields[name] = fields[name], small_weights.narrow(fields[name])
                self._note_start(exact, self.pack(fields[name]))
        return fields

    def _pack_table(self, table: Numbers) -> dict[str, object]:
        """`Numbers` in static/tables.js."""
        return {
            "name": self._pack_column(table.name),
            "headings": [self.pack(heading) for heading in table.headings],
            "blocks": [[count_rows(each), *map(self._pack_column, each)] for each in table.blocks],
        }

    def _pack_column(self, column: object) -> object:
        if is_single(column):
            return self.pack(column)
        if isinstance(column, Named):
            return {"values": self.pack(column.places), "names": self.pack(column.names)}
        values = values_of(column)
        is_matrix = isinstance(values, np.ndarray) and values.ndim == 2
        width = {"width": values.shape[1]} if is_matrix else {}
        if isinstance(column, Live):
            return {"live": column.name, **width}
        packed = self._sent_already(values) or self.pack(values)
        return {"values": packed, **width} if is_matrix or isinstance(values, dict) else packed

    def _note_start(self, array: np.ndarray | SmallWeights, packed: object) -> None:
        if isinstance(array, np.ndarray) and array.flags.c_contiguous:
            self._starts[array.ctypes.data, array.dtype] = array.size, packed

    def _sent_already(self, values: Any) -> object:  # noqa: ANN401
        """A column that is another shape of a panel's array, or its first rows, points at that."""
        is_new = isinstance(values, np.ndarray) and id(values) not in self._seen
        if not (is_new and values.flags.c_contiguous):
            return None
        size, packed = self._starts.get((values.ctypes.data, values.dtype), (0, None))
        return packed if size >= values.size else None

    def _pack_fields(self, fields: Mapping[str, object]) -> dict[str, object]:
        return {name: self.pack(field) for name, field in fields.items()}

    def _share(self, packed: object) -> dict[str, int]:
        self.shared.append(packed)
        return {"$shared": len(self.shared) - 1}
