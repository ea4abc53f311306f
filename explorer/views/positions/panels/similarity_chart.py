"""How alike two position vectors are, by their distance."""

import altair as alt
import numpy as np

from explorer.figures import palette
from explorer.figures.chart import records
from explorer.shapes import Float


def similarity_by_distance(cosines: Float[np.ndarray, " position"]) -> alt.Chart:
    """The first row of the similarity matrix, as a line."""
    table = records(position=range(len(cosines)), cosine=cosines)
    return (
        alt.Chart(table)
        .mark_line(color=palette.ACCENT, point={"fill": palette.ACCENT, "size": 25})
        .encode(
            x=alt.X("position:Q", axis={"tickCount": 5, "format": "d"}, scale={"nice": False}),
            y=alt.Y("cosine:Q", title="cosine with position 0"),
            tooltip=["position:Q", alt.Tooltip("cosine:Q", format=".4f")],
        )
    )
