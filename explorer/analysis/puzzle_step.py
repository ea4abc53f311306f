"""One training step, slowly: the batch, the guesses, the loss at each blank, and the gradients."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import torch
from jaxtyping import Float, Int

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
class Step:
    batch: Batch
    guesses: Int[np.ndarray, "batch position"]  # The likeliest next symbol.
    losses: Float[np.ndarray, "batch position"]  # NaN where the next symbol is not scored.
    gradients: dict[str, float]  # The length of each part's gradient, the longest first.

    @property
    def loss(self) -> float:
        return float(np.nanmean(self.losses))


def study_step(solver: Solver, batch: Batch) -> Step:
    """What a step on this batch finds out before it changes any weight."""
    names, weights = zip(*solver.network.named_parameters(), strict=True)
    targets = torch.from_numpy(batch.targets)
    scored = targets != IGNORED

    logits = solver.network.logits(solver.read(batch.ids))
    losses = torch.nn.functional.cross_entropy(logits.mT, targets, reduction="none")
    gradients = torch.autograd.grad(losses[scored].mean(), weights)

    squares: defaultdict[str, float] = defaultdict(float)
    for name, gradient in zip(names, gradients, strict=True):
        squares[part_of(name)] += gradient.square().sum().item()
    longest_first = sorted(squares, key=squares.__getitem__, reverse=True)
    return Step(
        batch,
        guesses=logits.argmax(dim=-1).numpy(),
        losses=np.where(scored, losses.detach(), np.nan),
        gradients={part: squares[part] ** 0.5 for part in longest_first},
    )


def part_of(weight: str) -> str:
    """
    >>> part_of("blocks.1.attention.to_keys.weight"), part_of("blocks.0.mlp_norm.bias")
    ('Keys, layer 1', 'All norms')
    """
    layer = weight.split(".")[1] if weight.startswith("blocks") else ""
    return next(name for piece, name in PARTS.items() if piece in weight).format(layer=layer)
