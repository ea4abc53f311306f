"""The measurements that `training/softmax_study.py` recorded, with their columns named."""

from dataclasses import dataclass

from explorer.cards import Card


@dataclass(frozen=True)
class StepCost:
    vocab: int
    rows: float  # Scored for one word, on average.
    milliseconds: float  # For one batch.


@dataclass(frozen=True)
class Checkpoint:
    seconds: float
    examples: int
    perplexity: float


@dataclass(frozen=True)
class SoftmaxStudy:
    costs: dict[str, list[StepCost]]  # By objective, from the smallest vocabulary up.
    race: dict[str, list[Checkpoint]]  # By objective, in order of time.
    race_vocab: int
    d_hidden: int
    batch: int

    @property
    def leader(self) -> str:
        """The objective with the lowest perplexity at the end of the race."""
        return min(self.race, key=lambda name: self.race[name][-1].perplexity)


def read_study(card: Card) -> SoftmaxStudy:
    costs = card.training["costs"]
    curves = card.training["curves"]
    return SoftmaxStudy(
        costs={name: [StepCost(*row) for row in rows] for name, rows in costs.items()},
        race={name: [Checkpoint(*row) for row in rows] for name, rows in curves.items()},
        race_vocab=card.config["vocab"],
        d_hidden=card.config["d_hidden"],
        batch=card.training["batch"],
    )
