"""Position vectors as waves, and as shifts of word vectors."""

from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd
from jaxtyping import Float

from explorer.attention.positions import Cell
from explorer.figures import palette


def waves(cells: Sequence[Cell], length: int) -> alt.LayerChart:
    """Each cell's column as a curve, with a dot at every whole position."""
    shortest = min(cell.wavelength for cell in cells)
    fine = np.linspace(0, length - 1, int(min(length * max(16 / shortest, 1) + 150, 900)))

    def table(positions: np.ndarray) -> pd.DataFrame:
        rows = [
            (f"column {cell.column} ({cell.function})", position, cell.at(position))
            for cell in cells
            for position in positions.tolist()
        ]
        return pd.DataFrame(rows, columns=["wave", "position", "value"])

    colours = alt.Scale(range=palette.THEMES["light"]["categories"][1:])
    channels = {
        "x": alt.X(
            "position:Q",
            scale={"domain": [0, length - 1], "nice": False},
            axis={"tickCount": min(length - 1, 10), "format": "d"},
        ),
        "y": alt.Y("value:Q", scale={"domain": [-1.05, 1.05], "nice": False}),
        "color": alt.Color("wave:N", sort=None, scale=colours, legend=palette.LEGEND),
    }
    curves = alt.Chart(table(fine)).mark_line(strokeWidth=2).encode(**channels)
    tooltip = ["wave:N", "position:Q", alt.Tooltip("value:Q", format=".4f")]
    dots = alt.Chart(table(np.arange(length))).mark_circle(size=min(2400 / length, 70), opacity=1)
    marker = alt.Chart(pd.DataFrame({"position": [cells[0].position]})).mark_rule(
        color=palette.MUTED, strokeDash=[4, 4], strokeWidth=2
    )
    return curves + dots.encode(**channels, tooltip=tooltip) + marker.encode(x=channels["x"])


def similarity_by_distance(cosines: Float[np.ndarray, " position"]) -> alt.Chart:
    """The first row of the similarity matrix, as a line."""
    table = pd.DataFrame({"position": range(len(cosines)), "cosine": cosines})
    return (
        alt.Chart(table)
        .mark_line(color=palette.ACCENT, point={"fill": palette.ACCENT, "size": 25})
        .encode(
            x=alt.X("position:Q", axis={"tickCount": 5, "format": "d"}, scale={"nice": False}),
            y=alt.Y("cosine:Q", title="cosine with position 0"),
            tooltip=["position:Q", alt.Tooltip("cosine:Q", format=".4f")],
        )
    )


def shifts(
    tokens: Sequence[str],
    words: Float[np.ndarray, "position 2"],
    moved: Float[np.ndarray, "position 2"],
    titles: tuple[str, str],
    lit: Sequence[int],
    first_position: int,
) -> alt.LayerChart:
    """A line from each word's vector (hollow) to that vector plus its position's (filled)."""
    table = pd.DataFrame(np.hstack([words, moved]).astype(float), columns=["x", "y", "x2", "y2"])
    table["token"] = [
        f"{token} {position}" for position, token in enumerate(tokens, first_position)
    ]
    table["colour"] = [palette.ACCENT if p in lit else palette.MUTED for p in range(len(tokens))]
    numbers = {"x": "word, across", "y": "word, up", "x2": "sum, across", "y2": "sum, up"}
    low, high = np.vstack([words, moved]).min(axis=0), np.vstack([words, moved]).max(axis=0)
    reach = 0.62 * (high - low).max()  # The same on both axes, so that angles are true.
    across, up = (
        alt.Scale(domain=[float(middle - reach), float(middle + reach)], nice=False, zero=False)
        for middle in (low + high) / 2
    )
    axis = alt.Axis(tickCount=3)
    base = alt.Chart(table).encode(
        x=alt.X("x:Q", title=titles[0], scale=across, axis=axis),
        y=alt.Y("y:Q", title=titles[1], scale=up, axis=axis),
        tooltip=[
            "token:N",
            *(alt.Tooltip(f"{k}:Q", title=t, format=".3f") for k, t in numbers.items()),
        ],
    )
    coloured = base.encode(color=alt.Color("colour:N", scale=None))
    above_or_below = alt.ExprRef(expr="datum.y2 > datum.y ? -14 : 16")
    ends = {"x": "x2:Q", "y": "y2:Q"}
    return alt.LayerChart(
        layer=[
            coloured.mark_rule(strokeWidth=2.5).encode(x2="x2", y2="y2"),
            coloured.mark_point(size=110, strokeWidth=2.5, opacity=1),
            coloured.mark_circle(size=150, opacity=1).encode(**ends),
            base.mark_text(dy=above_or_below).encode(**ends, text="token:N"),
        ]
    )
