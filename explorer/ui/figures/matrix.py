"""Heat maps of signed values, side by side on one scale."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Literal

import numpy as np
from jaxtyping import Float

from explorer.ui.address import Whole
from explorer.ui.figures import envelope


@dataclass(frozen=True)
class Axis:
    labels: list[str]
    title: str = ""
    role: Literal["query", "key"] | None = None
    chosen: int | None = None

    @classmethod
    def numbered(cls, count: int, title: str) -> "Axis":
        return cls([str(number) for number in range(count)], title)


@dataclass(frozen=True)
class Panel:
    values: Float[np.ndarray, "row column"]  # NaN where masked.
    rows: Axis
    columns: Axis
    title: str = ""
    caption: str = ""
    digits: int = 2


def show(
    panels: Sequence[Panel],
    quantity: str,
    *,
    taken: float,
    limit: float = 1.0,
    square: bool = False,
    cell: tuple[Whole, Whole] | None = None,
) -> None:
    """`taken` is the height, in rem, that the rest of the first screen needs.

    `cell` is the pair of parameters, for row and column, that a click sets.
    """
    described = [
        {"rows": asdict(p.rows), "columns": asdict(p.columns), "digits": p.digits}
        | {"title": p.title, "caption": p.caption}
        for p in panels
    ]
    data = {
        "panels": described,
        "quantity": quantity,
        "limit": limit,
        "square": square,
        "taken": taken,
        "cell": cell and [param.name for param in cell],
    }
    arrays = {str(index): panel.values for index, panel in enumerate(panels)}
    envelope.show("matrix", data, arrays, params=cell or (), key=quantity.replace(" ", "-"))
