"""Two ranked lists of neighbours, with the words that they share joined."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from explorer.charts import palette
from explorer.embeddings.comparison import Neighbour
from explorer.embeddings.settings import ARCHITECTURES
from explorer.ui.address import Param
from explorer.ui.figures import envelope


def show(lists: Mapping[str, Sequence[Neighbour]], word: Param[str], *, taken: float) -> None:
    """`lists` holds two, by architecture. A click on a neighbour sets `word`."""
    sides = [
        {
            "name": ARCHITECTURES[name],
            "colour": palette.MODELS[name],
            "list": [*map(asdict, ranked)],
        }
        for name, ranked in lists.items()
    ]
    envelope.show("rankings", {"sides": sides, "taken": taken}, params=[word])
