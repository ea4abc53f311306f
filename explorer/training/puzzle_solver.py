"""A transformer for a puzzle: its settings, its loss, and the answers that it writes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch
from jaxtyping import Bool, Float, Int
from torch import Tensor

from explorer.attention import masks
from explorer.models.block import Block, BlockPass
from explorer.models.config import Positions, TransformerConfig
from explorer.models.transformer import Transformer
from explorer.training import loop
from explorer.training.mixture import IGNORED
from explorer.training.puzzles import BLANK, CONTEXT, PUZZLES, SYMBOLS, Batch, batch_of, encode

BATCH = 32


@dataclass(frozen=True)
class Settings:
    """All that a run depends on."""

    puzzle: str
    layers: int
    steps: int
    heads: int = 2
    width: int = 64
    positions: Positions = "sinusoidal"
    causal: bool = True
    residuals: bool = True
    rate: float = 0.01
    seed: int = 0

    @classmethod
    def usual(cls, puzzle: str) -> "Settings":
        return cls(puzzle, layers=PUZZLES[puzzle].layers, steps=PUZZLES[puzzle].steps)

    def batch(self, step: int) -> Batch:
        """The random examples of one step. The seed and the step decide them."""
        rng = np.random.default_rng([self.seed, step])
        return batch_of(PUZZLES[self.puzzle].examples(rng, BATCH))

    @property
    def schedule(self) -> loop.Schedule:
        return loop.Schedule(self.steps, matrix_rate=self.rate, other_rate=self.rate / 2)

    @property
    def expected_seconds(self) -> float:
        """Roughly, on one core. It only decides who goes first."""
        return 0.5 + self.steps * self.layers * (2 + self.width / 16) / 1000


class BlockWithoutResiduals(Block):
    """Attention's output replaces the stream, and then the MLP's does."""

    def forward(self, *args: Any, **options: Any) -> BlockPass:
        options["residual"] = False
        result = super().forward(*args, **options)
        return replace(result, output=result.mlp)


class TransformerWithoutResiduals(Transformer):
    def make_block(self, layer: int, reads_source: bool) -> Block:
        return BlockWithoutResiduals(self.config)


class Solver:
    def __init__(self, settings: Settings, weights: Mapping[str, np.ndarray] | None = None) -> None:
        """Without `weights`, it starts from the random ones of its seed."""
        config = TransformerConfig(
            vocab=len(SYMBOLS),
            context=CONTEXT,
            layers=settings.layers,
            heads=settings.heads,
            d_model=settings.width,
            d_mlp=2 * settings.width,
            positions=settings.positions,
        )
        family = Transformer if settings.residuals else TransformerWithoutResiduals
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(settings.seed)
            self.network = family(config)
        if weights:
            self.network.load_state_dict({name: torch.tensor(w) for name, w in weights.items()})
        self.settings = settings

    def weights(self) -> dict[str, np.ndarray]:
        return {name: tensor.numpy() for name, tensor in self.network.state_dict().items()}

    def mask(self, length: int) -> masks.Mask:
        return masks.causal(length) if self.settings.causal else masks.bidirectional(length)

    def read(self, ids: Int[np.ndarray, "batch position"]) -> Float[Tensor, "batch position width"]:
        mask = torch.from_numpy(self.mask(ids.shape[1]))
        return self.network(torch.from_numpy(ids), mask).output

    def loss(self, batch: Batch) -> Tensor:
        """The mean of −log p(the right symbol), over the symbols of the answers."""
        targets = torch.from_numpy(batch.targets)
        return loop.cross_entropy(self.network.logits, self.read(batch.ids), targets)

    def train(self) -> Iterator[int]:
        """Yield how many steps have been taken: 0 at first, and then after each."""

        def batch_loss(step: int, _rng: np.random.Generator) -> Tensor:
            return self.loss(self.settings.batch(step))

        for losses in loop.train(self.network, batch_loss, self.settings.schedule):
            yield len(losses)

    @torch.no_grad()
    def predict(
        self, ids: Int[np.ndarray, "batch position"]
    ) -> Float[np.ndarray, "batch position vocab"]:
        """The log-probability of each symbol coming next, at each position."""
        return self.network.logits(self.read(ids)).log_softmax(dim=-1).numpy()

    def write(self, question: str) -> tuple[str, Float[np.ndarray, " blank"]]:
        """Fill the blanks in turn, each with the likeliest symbol after what stands before it.

        Returns its answer, and the probability that it gave each symbol of that.
        """
        written, confidence = "", []
        while BLANK in question:
            so_far = question[: question.index(BLANK)]
            following = self.predict(np.array([encode(so_far)]))[0, -1]
            written += SYMBOLS[following.argmax()]
            confidence.append(np.exp(following.max()))
            question = question.replace(BLANK, written[-1], 1)
        return written, np.array(confidence)

    def is_right(self, batch: Batch) -> Bool[np.ndarray, " batch"]:
        """Whether `write` would get each whole answer right.

        It does exactly if each guess is right after the right symbols so far. Under the causal
        mask one pass makes all those guesses. Without it, the future has to be cut off each time.
        """
        scored = batch.targets != IGNORED
        guesses = self.predict(batch.ids).argmax(axis=-1)
        if not self.settings.causal:
            for position in np.flatnonzero(scored.any(axis=0)):
                so_far = batch.ids[:, : position + 1]
                guesses[:, position] = self.predict(so_far)[:, -1].argmax(axis=-1)
        return ((guesses == batch.targets) | ~scored).all(axis=1)

    @torch.no_grad()
    def attention(self, row: str) -> Float[np.ndarray, "layer head query key"]:
        """Every head's weights on one row of symbols. Masked cells hold NaN."""
        mask = self.mask(len(row))
        result = self.network(torch.tensor([encode(row)]), torch.from_numpy(mask))
        weights = np.concatenate([block.attention.weights for block in result.blocks])
        return np.where(mask == 0, weights, np.nan)
