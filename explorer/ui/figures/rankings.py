"""Two ranked lists of neighbours, with the words that they share joined."""

from collections.abc import Mapping
from dataclasses import asdict

from explorer.charts import palette
from explorer.embeddings.comparison import Neighbour, ranked_neighbours
from explorer.embeddings.vectors import Vectors
from explorer.ui.address import Param
from explorer.ui.figures import envelope


def show(
    models: Mapping[str, Vectors], word: str, k: int, param: Param[str], *, taken: float
) -> list[list[Neighbour]]:
    """`models` holds two, by name. A click on a neighbour sets `param`."""
    first, second = models.values()
    lists = [ranked_neighbours(first, second, word, k), ranked_neighbours(second, first, word, k)]
    sides = [
        {"name": name, "colour": colour, "list": [*map(asdict, ranked)]}
        for name, colour, ranked in zip(models, palette.MODELS.values(), lists, strict=True)
    ]
    envelope.show("rankings", {"sides": sides, "taken": taken}, params=[param])
    return lists
