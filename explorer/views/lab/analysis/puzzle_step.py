"""One training step, slowly: the batch, the guesses, the loss at each blank, and the gradients."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial

import numpy as np

from explorer.shapes import Float, Int
from explorer.training import loop
from explorer.training.mixture import IGNORED
from explorer.training.puzzle_solver import Solver
from explorer.training.puzzles import Batch

PARTS = {
    "token_table": "Token table",
    "position_table": "Position table",
    "norm": "All norms",
    "to_queries": "Queries, layer {layer}",
    "to_keys": "Keys, layer {layer}",
    "to_values": "Values, layer {layer}",
    "to_output": "Heads' output, layer {layer}",
    "mlp": "MLP, layer {layer}",
}


@dataclass(frozen=True)
class TrainingStep:
    batch: Batch
    guesses: Int[np.ndarray, "batch position"]  # The likeliest next symbol.
    losses: Float[np.ndarray, "batch position"]  # NaN where the next symbol is not scored.
    gradients: dict[str, float]  # The length of each part's gradient, the longest first.

    @property
    def loss(self) -> float:
        return float(np.nanmean(self.losses))


def study_step(solver: Solver, batch: Batch) -> TrainingStep:
    """What a step on this batch finds out before it changes any weight."""
    scored = batch.targets != IGNORED
    log_p = solver.predict(batch.ids)
    losses = -np.take_along_axis(log_p, batch.targets.clip(min=0)[..., None], axis=-1)[..., 0]
    gradients = loop.gradients(solver.weights, partial(solver.loss, batch=batch))

    squares: defaultdict[str, float] = defaultdict(float)
    for name, gradient in gradients.items():
        squares[part_of(name)] += float(np.square(gradient).sum())
    longest_first = sorted(squares, key=squares.__getitem__, reverse=True)
    return TrainingStep(
        batch,
        guesses=log_p.argmax(axis=-1),
        losses=np.where(scored, losses, np.nan),
        gradients={part: squares[part] ** 0.5 for part in longest_first},
    )


def part_of(weight: str) -> str:
    """
    >>> part_of("blocks.1.attention.to_keys.weight"), part_of("blocks.0.mlp_norm.bias")
    ('Keys, layer 1', 'All norms')
    """
    layer = weight.split(".")[1] if weight.startswith("blocks") else ""
    return next(name for piece, name in PARTS.items() if piece in weight).format(layer=layer)
