"""The shape of a long-context transformer."""

from dataclasses import dataclass
from typing import Literal

from explorer.models.config import TransformerConfig

Kind = Literal["window", "xl", "memory", "recurrent"]
GateKind = Literal["fixed", "lstm"]
UpdateKind = Literal["skip", "single", "dual"]


@dataclass(frozen=True)
class LongConfig(TransformerConfig):
    context: int = 4097  # Only a limit on one request: nothing in the network has this size.
    positions: Literal["none"] = "none"  # A bias by distance does the job.
    kind: Kind = "window"
    window: int = 64  # W: the length of a block, and how many tokens a query sees, itself included.
    special_layer: int = 2  # The one that has the memory or the state.
    memory: int = 128
    neighbours: int = 8
    states: int = 32
    gate: GateKind = "fixed"
    update: UpdateKind = "skip"
    feedback: bool = False

    def has(self, kind: Kind, layer: int) -> bool:
        """Whether this layer has the memory, or the state."""
        return self.kind == kind and layer == self.special_layer
