"""The shape of a transformer."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class TransformerConfig:
    vocab: int
    context: int = 256
    layers: int = 4
    heads: int = 4
    d_model: int = 128
    d_mlp: int = 512
    positions: Literal["sinusoidal", "rotary", "none"] = "sinusoidal"

    @property
    def d_head(self) -> int:
        return self.d_model // self.heads
