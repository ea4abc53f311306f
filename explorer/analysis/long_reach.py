"""How each earlier token reaches a later one: through how many layers, and by what means."""

from dataclasses import dataclass

import numpy as np

from explorer.attention.reach import direct, indirect, reach
from explorer.shapes import Bool, Float


@dataclass(frozen=True)
class Routes:
    token: int
    hops: Float[np.ndarray, " key"]  # The fewest layers: 0 for the token, and NaN if none will do.
    carried: Bool[np.ndarray, " key"]  # Brought by a memory or a state, and not by attention.

    @property
    def furthest(self) -> int:
        """How many tokens back the earliest one lies."""
        return self.token - int(np.isfinite(self.hops).argmax())


def find_routes(
    kind: str, length: int, window: int, layers: int, token: int, *, memory: int
) -> Routes:
    """The top layer is the one with the memory or the state.

    >>> find_routes("window", length=6, window=3, layers=2, token=5, memory=0).hops.tolist()
    [nan, 2.0, 2.0, 1.0, 1.0, 0.0]
    """
    reached = reach(kind, length, window, layers, token, memory=memory, special=layers - 1)
    hops = np.where(reached[-1], 1 + reached.argmax(axis=0), np.nan)
    hops[token] = 0
    carried = indirect(kind, length, window, memory)[token] & ~direct(kind, length, window)[token]
    return Routes(token, hops, carried)


def first_keys(kind: str, length: int, window: int, memory: int) -> Float[np.ndarray, "query 2"]:
    """One layer's mask in short: the first key attended to, and the first seen by any means."""
    attended = direct(kind, length, window)
    seen = attended | indirect(kind, length, window, memory)
    return np.column_stack([attended.argmax(axis=1), seen.argmax(axis=1)]).astype(float)
