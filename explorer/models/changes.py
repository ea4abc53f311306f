"""Experiments on a model for the length of one pass. The weights are never touched."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Changes:
    heads_off: frozenset[tuple[int, int]] = frozenset()  # (layer, head): they write nothing.
    residual_off: int | None = None  # This layer's attention replaces the stream, not adds to it.
    positions_off: bool = False

    def heads_off_in(self, layer: int) -> list[int]:
        return [head for at, head in self.heads_off if at == layer]


UNCHANGED = Changes()
