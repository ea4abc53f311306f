"""What every recipe is given, and what it reports while it works."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from explorer import cards
from explorer.errors import InputError
from explorer.training.datasets import DataFolder

LICENCE = "CC BY-SA 3.0"  # For the models that have read Wikipedia, whose terms carry over.


@dataclass(frozen=True)
class Run:
    name: str
    data: DataFolder
    out: Path
    checkpoints: Path
    seed: int = 0
    threads: int = 1
    device: str = "cpu"  # Where torch trains. Scoring is always on the processor.

    @property
    def command(self) -> str:
        options = f"--seed {self.seed} --threads {self.threads}"
        options += f" --device {self.device}" * (self.device != "cpu")
        return f"attention-explorer train {self.name} --data DIR {options}"

    def refuse_to_overwrite(self) -> None:
        names = (cards.FILE_NAME, cards.WEIGHTS, cards.TOKENIZER)
        if any((self.out / name).exists() for name in names):
            raise InputError(
                f"{self.out} already holds a model. Name another folder with --out, or add "
                "--overwrite to replace it."
            )


@dataclass(frozen=True)
class RecipeProgress:
    stage: str
    done: float | None = None
    loss: float | None = None


def loss_curve(losses: list[float], points: int = 60) -> list[tuple[float, float]]:
    """The mean loss of each stretch of training, for the card."""
    stretches = np.array_split(losses, min(points, len(losses)))
    return [
        (round(number / len(stretches), 4), round(float(stretch.mean()), 4))
        for number, stretch in enumerate(stretches, start=1)
    ]
