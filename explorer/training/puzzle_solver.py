"""A transformer for a puzzle: its settings, its loss, and the answers that it writes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from explorer.attention import masks
from explorer.models.changes import Changes
from explorer.models.config import Positions, TransformerConfig
from explorer.models.transformer import (
    TransformerPass,
    score_tokens,
    transformer,
    transformer_blueprint,
)
from explorer.models.weights import Weights, random_weights
from explorer.operations import Array, log_softmax
from explorer.shapes import Bool, Float, Int
from explorer.training import loop
from explorer.training.mixture import IGNORED
from explorer.training.puzzles import BLANK, CONTEXT, PUZZLES, SYMBOLS, Batch, batch_of, encode

BATCH = 32


@dataclass(frozen=True)
class PuzzleSettings:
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
    def usual(cls, puzzle: str) -> "PuzzleSettings":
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


class Solver:
    def __init__(self, settings: PuzzleSettings, weights: Weights | None = None) -> None:
        """Without `weights`, it starts from the random ones of its seed."""
        self.settings = settings
        self.config = TransformerConfig(
            vocab=len(SYMBOLS),
            context=CONTEXT,
            layers=settings.layers,
            heads=settings.heads,
            d_model=settings.width,
            d_mlp=2 * settings.width,
            positions=settings.positions,
        )
        self.weights = weights or random_weights(transformer_blueprint(self.config), settings.seed)

    def mask(self, length: int) -> masks.Mask:
        return masks.causal(length) if self.settings.causal else masks.bidirectional(length)

    def read(self, weights: Weights, ids: Int[np.ndarray, "*batch position"]) -> TransformerPass:
        changes = Changes(all_residuals_off=not self.settings.residuals)
        return transformer(weights, self.config, ids, self.mask(ids.shape[-1]), changes=changes)

    def loss(self, weights: Weights, batch: Batch) -> Array:
        """The mean of −log p(the right symbol), over the symbols of the answers."""
        output = self.read(weights, batch.ids).output
        return loop.mean_loss(partial(score_tokens, weights), output, batch.targets)

    def train(self) -> Iterator[int]:
        """Yield how many steps have been taken: 0 at first, and then after each."""

        def batch_loss(weights: Weights, step: int, _rng: np.random.Generator) -> Array:
            return self.loss(weights, self.settings.batch(step))

        for losses in loop.train(self.weights, batch_loss, self.settings.schedule):
            yield len(losses)

    def predict(
        self, ids: Int[np.ndarray, "batch position"]
    ) -> Float[np.ndarray, "batch position vocab"]:
        """The log-probability of each symbol coming next, at each position."""
        return log_softmax(score_tokens(self.weights, self.read(self.weights, ids).output))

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

    def attention(self, row: str) -> Float[np.ndarray, "layer head query key"]:
        """Every head's weights on one row of symbols. Masked cells hold NaN."""
        mask = self.mask(len(row))
        result = self.read(self.weights, np.array(encode(row)))
        weights = np.stack([block.attention.weights for block in result.blocks])
        return np.where(mask == 0, weights, np.nan)
