"""The training loop that every torch model here shares.

The blocks' matrices are trained by Muon and all else by AdamW. The rate
warms up, holds, and falls in a straight line to zero. Each step draws its batch from its own
seed, so a run that resumes from a checkpoint equals one that never stopped.
"""

from collections.abc import Callable, Generator, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from explorer.errors import InputError
from explorer.models import store
from explorer.training.mixture import IGNORED
from explorer.training.muon import Muon
from explorer.training.run import Report, Run

LATEST = "latest.pt"

BatchLoss = Callable[[int, np.random.Generator], Tensor]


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
    network: nn.Module, batch_loss: BatchLoss, schedule: Schedule, checkpoint: Path | None = None
) -> Iterator[list[float]]:
    """Yield the loss of every step so far: once before any new step, then after each.

    With no `checkpoint`, nothing is read from the disk or written to it.
    """
    optimizers = _optimizers(network, schedule)
    losses: list[float] = []
    if checkpoint:
        checkpoint.parent.mkdir(parents=True, exist_ok=True)
    if checkpoint and checkpoint.exists():
        state = torch.load(checkpoint, weights_only=True, map_location="cpu")
        if state["schedule"] != asdict(schedule):
            raise InputError(f"{checkpoint} is from a run with other settings. Move it away first.")
        network.load_state_dict(state["network"])
        for optimizer, saved in zip(optimizers, state["optimizers"], strict=True):
            optimizer.load_state_dict(saved)
        losses = state["losses"]
    yield losses

    parameters = list(network.parameters())
    for step in range(len(losses), schedule.steps):
        loss = batch_loss(step, np.random.default_rng([schedule.seed, step]))
        for optimizer in optimizers:
            optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(parameters, 1.0, foreach=True)
        for optimizer in optimizers:
            for group in optimizer.param_groups:
                group["lr"] = optimizer.defaults["lr"] * schedule.share_at(step)
            optimizer.step()
        losses.append(loss.item())
        yield losses

        is_due = len(losses) % schedule.checkpoint_every == 0 or len(losses) == schedule.steps
        if checkpoint and is_due:
            state = {
                "schedule": asdict(schedule),
                "network": network.state_dict(),
                "optimizers": [optimizer.state_dict() for optimizer in optimizers],
                "losses": losses,
            }
            # Written aside and renamed, so that an interruption cannot spoil the last good one.
            torch.save(state, checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)


def fit(
    run: Run, network: nn.Module, batch_loss: BatchLoss, schedule: Schedule
) -> Generator[Report, None, list[float]]:
    """`train` as a recipe wants it: on the run's device, with reports, and rounded for saving."""
    for losses in train(on_device(network, run), batch_loss, schedule, run.checkpoints / LATEST):
        if losses:
            yield Report("Training", len(losses) / schedule.steps, float(np.mean(losses[-50:])))
    store.round_weights(network.cpu())
    yield Report("Scoring")
    return losses


def on_device(network: nn.Module, run: Run) -> nn.Module:
    try:
        return network.to(run.device)
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(f"torch cannot use {run.device!r} here. Leave out --device.") from error


def cross_entropy(logits: Callable[[Tensor], Tensor], output: Tensor, targets: Tensor) -> Tensor:
    """The mean loss. Logits are the largest tensor by far, so ignored positions get none."""
    scored = targets != IGNORED
    return nn.functional.cross_entropy(logits(output[scored]), targets[scored])


def _optimizers(network: nn.Module, schedule: Schedule) -> list[torch.optim.Optimizer]:
    named = network.named_parameters()
    matrices = [p for name, p in named if p.ndim == 2 and "_table" not in name]
    others = [p for p in network.parameters() if not any(p is matrix for matrix in matrices)]
    return [
        Muon(matrices, schedule.matrix_rate, weight_decay=schedule.weight_decay),
        torch.optim.AdamW(
            others, schedule.other_rate, betas=(0.9, 0.98), weight_decay=0.0, fused=True
        ),
    ]
