"""Two ranked lists of neighbours as a panel, with the words that they share joined."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from explorer.embeddings.comparison import Neighbour, ranked_neighbours
from explorer.embeddings.vectors import Vectors
from explorer.figures import palette
from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers


@dataclass(frozen=True)
class RankedList:
    name: str
    colour: str
    neighbours: Sequence[Neighbour]


@dataclass(frozen=True)
class Rankings(Panel):
    params = ("word",)  # A click on a neighbour sets it.

    sides: tuple[RankedList, RankedList]
    numbered: bool = True  # If not, the cosines and ranks are shown only under the pointer.

    @classmethod
    def of(cls, models: Mapping[str, Vectors], word: str, k: int) -> "Rankings":
        """`models` holds two, by name."""
        (left_name, left), (right_name, right) = models.items()
        left_colour, right_colour = palette.MODELS.values()
        left_side = RankedList(left_name, left_colour, ranked_neighbours(left, right, word, k))
        right_side = RankedList(right_name, right_colour, ranked_neighbours(right, left, word, k))
        return cls((left_side, right_side))

    @property
    def length(self) -> int:
        """Less than was asked for, if the vocabulary is tiny."""
        return len(self.sides[0].neighbours)

    @property
    def shared(self) -> int:
        return sum(each.other_rank <= self.length for each in self.sides[0].neighbours)

    def table(self) -> Numbers:
        rows = (
            [side.name, each.rank, each.word, each.cosine, each.other_rank]
            for side in self.sides
            for each in side.neighbours
        )
        return Numbers(["model", "rank", "word", "cosine", "rank in the other"], *rows)
