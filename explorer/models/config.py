"""The shape of a transformer."""

from dataclasses import dataclass
from typing import Literal

Positions = Literal["sinusoidal", "learned", "rotary", "none"]


@dataclass(frozen=True)
class TransformerConfig:
    vocab: int
    context: int = 256
    layers: int = 4
    heads: int = 4
    d_model: int = 128
    d_mlp: int = 512
    positions: Positions = "sinusoidal"

    @property
    def d_head(self) -> int:
        return self.d_model // self.heads
