"""The training loop that every network here shares.

It hands a network's own forward pass the weights as tensors, so that torch can find the gradients.
The blocks' matrices are trained by Muon and all else by AdamW. The rate warms up, holds, and falls
in a straight line to zero. Each step draws its batch from its own seed, so a run that resumes from
a checkpoint equals one that never stopped.
"""

from collections.abc import Callable, Generator, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from explorer.errors import InputError
from explorer.models.weight_files import as_saved
from explorer.models.weights import Weights, by_name, map_weights, random_weights
from explorer.operations import cross_entropy, like
from explorer.training.mixture import IGNORED
from explorer.training.muon import Muon
from explorer.training.run import RecipeProgress, Run

LATEST = "latest.pt"

# It is given the weights as tensors, the step, and random numbers for that step.
BatchLoss = Callable[[Weights, int, np.random.Generator], Tensor]
Tensors = dict[str, Tensor]
Optimizers = list[torch.optim.Optimizer]


@dataclass(frozen=True)
class Schedule:
    steps: int
    matrix_rate: float = 1e-2
    # Lower, or the token table outgrows the position waves and no head learns to count places.
    other_rate: float = 2e-3
    warmup: float = 0.01  # Both are shares of the steps.
    cooldown: float = 0.5
    weight_decay: float = 0.02
    seed: int = 0
    checkpoint_every: int = 100

    def share_at(self, step: int) -> float:
        """How much of the full rates this step uses."""
        rising = (step + 1) / (self.warmup * self.steps)
        falling = (self.steps - step) / (self.cooldown * self.steps)
        return min(rising, 1.0, falling)


def train(
    weights: Weights,
    batch_loss: BatchLoss,
    schedule: Schedule,
    checkpoint: Path | None = None,
    device: str = "cpu",
) -> Iterator[list[float]]:
    """Change `weights` in place. Yield every step's loss so far: once at first, then after each.

    With no `checkpoint`, nothing is read from the disk or written to it.
    """
    tensors = as_tensors(weights, device)
    named = by_name(tensors)
    optimizers = _optimizers(named, schedule)
    losses = resume(checkpoint, named, optimizers, schedule) if checkpoint else []
    _copy_back(named, weights)
    yield losses

    for step in range(len(losses), schedule.steps):
        loss = batch_loss(tensors, step, np.random.default_rng([schedule.seed, step]))
        for optimizer in optimizers:
            optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(named.values(), 1.0, foreach=True)
        for optimizer in optimizers:
            for group in optimizer.param_groups:
                group["lr"] = optimizer.defaults["lr"] * schedule.share_at(step)
            optimizer.step()
        losses.append(loss.item())
        if device != "cpu":
            _copy_back(named, weights)
        yield losses

        is_due = len(losses) % schedule.checkpoint_every == 0 or len(losses) == schedule.steps
        if checkpoint and is_due:
            save_checkpoint(checkpoint, named, optimizers, schedule, losses)


def fit(
    run: Run, blueprint: Weights, batch_loss: BatchLoss, schedule: Schedule
) -> Generator[RecipeProgress, None, tuple[Weights, list[float]]]:
    """`train` as a recipe wants it: from random weights, with reports, and rounded for saving."""
    torch.set_num_threads(run.threads)
    weights = random_weights(blueprint, run.seed)
    for losses in train(weights, batch_loss, schedule, run.checkpoints / LATEST, run.device):
        if losses:
            yield RecipeProgress(
                "Training", len(losses) / schedule.steps, float(np.mean(losses[-50:]))
            )
    yield RecipeProgress("Scoring")
    return as_saved(weights), losses


def as_tensors(weights: Weights, device: str = "cpu") -> Weights:
    """The weights, for torch to find their gradients. On the processor they share their memory."""
    try:
        return map_weights(
            lambda _name, array: torch.as_tensor(array, device=device).requires_grad_(), weights
        )
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(f"torch cannot use {device!r} here. Leave out --device.") from error


def gradients(weights: Weights, loss: Callable[[Weights], Tensor]) -> dict[str, np.ndarray]:
    """How fast the loss grows with each weight, by the weight's name."""
    tensors = as_tensors(weights)
    loss(tensors).backward()
    return {name: tensor.grad.numpy() for name, tensor in by_name(tensors).items()}


def mean_loss(logits: Callable[[Tensor], Tensor], output: Tensor, targets: np.ndarray) -> Tensor:
    """Logits are the largest tensor by far, so the positions that are not scored get none."""
    scored = targets != IGNORED
    return cross_entropy(logits(output[like(output, scored)]), targets[scored]).mean()


def resume(
    checkpoint: Path, named: Tensors, optimizers: Optimizers, schedule: Schedule
) -> list[float]:
    """Go back to where the checkpoint was saved, if there is one. Returns the losses up to it."""
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    if not checkpoint.exists():
        return []
    state = torch.load(checkpoint, weights_only=True, map_location="cpu")
    if state["schedule"] != asdict(schedule) or list(state["network"]) != list(named):
        raise InputError(f"{checkpoint} is from a run with other settings. Move it away first.")
    for name, tensor in named.items():
        tensor.detach().copy_(state["network"][name])
    for optimizer, saved in zip(optimizers, state["optimizers"], strict=True):
        optimizer.load_state_dict(saved)
    return state["losses"]


def save_checkpoint(
    checkpoint: Path,
    named: Tensors,
    optimizers: Optimizers,
    schedule: Schedule,
    losses: list[float],
) -> None:
    state = {
        "schedule": asdict(schedule),
        "network": named,
        "optimizers": [optimizer.state_dict() for optimizer in optimizers],
        "losses": losses,
    }
    # Written aside and renamed, so that an interruption cannot spoil the last good one.
    torch.save(state, checkpoint.with_suffix(".partial"))
    checkpoint.with_suffix(".partial").replace(checkpoint)


def _copy_back(named: Tensors, weights: Weights) -> None:
    for name, array in by_name(weights).items():
        array[...] = named[name].detach().cpu().numpy()


def _optimizers(named: Tensors, schedule: Schedule) -> Optimizers:
    matrices = {
        name: each for name, each in named.items() if each.ndim == 2 and "_table" not in name
    }
    others = [each for name, each in named.items() if name not in matrices]
    return [
        Muon(matrices.values(), schedule.matrix_rate, weight_decay=schedule.weight_decay),
        torch.optim.AdamW(
            others, schedule.other_rate, betas=(0.9, 0.98), weight_decay=0.0, fused=True
        ),
    ]
