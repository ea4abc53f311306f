"""CBOW against skip-gram."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

import altair as alt
import pandas as pd

from explorer.embeddings.comparison import Band
from explorer.figures import palette


def overlap_by_frequency(
    bands: Mapping[str, Sequence[Band]], k: int, word: tuple[str, int, int] | None
) -> alt.LayerChart:
    """The first series is shaded. `word` is one (word, count, overlap) to mark."""
    x = alt.X(
        "typical:Q",
        title="times the word occurs in the training text",
        scale={"type": "log", "nice": False, "padding": 30},
        axis={"format": "~s", "tickCount": 6, "grid": False},
    )
    y = alt.Y("mean:Q", scale={"domain": [0, k]}, title=f"shared neighbours, of {k}")
    rows = [{"series": name} | asdict(band) for name, each in bands.items() for band in each]
    table = alt.Chart(pd.DataFrame(rows))
    is_first = alt.FieldEqualPredicate(field="series", equal=next(iter(bands)))
    colours = alt.Scale(domain=list(bands), range=[palette.ACCENT, *palette.MODELS.values()])
    colour = alt.Color("series:N", scale=colours, legend=palette.LEGEND)
    dashes = alt.when(is_first).then(alt.value([1, 0])).otherwise(alt.value([6, 5]))
    tooltip = [
        alt.Tooltip("least:Q", title="counts from", format=","),
        alt.Tooltip("most:Q", title="to", format=","),
        alt.Tooltip("words:Q", format=","),
        alt.Tooltip("mean:Q", title="mean overlap", format=".2f"),
    ]
    middle_half = table.transform_filter(is_first).mark_area(color=palette.ACCENT, opacity=0.16)
    means = table.mark_line(strokeWidth=3, point={"size": 70})
    layers = [
        middle_half.encode(x=x, y=alt.Y("lower_quartile:Q", title=y["title"]), y2="upper_quartile"),
        means.encode(x=x, y=y, color=colour, strokeDash=dashes, tooltip=tooltip),
    ]
    if word:
        layers += _mark(word, x, y)
    return alt.LayerChart(layer=layers)


def _mark(word: tuple[str, int, int], x: alt.X, y: alt.Y) -> list[alt.Chart]:
    tooltip = [
        alt.Tooltip("word:N"),
        alt.Tooltip("typical:Q", title="count"),
        alt.Tooltip("mean:Q", title="overlap"),
    ]
    table = pd.DataFrame([word], columns=["word", "typical", "mean"])
    marked = alt.Chart(table).encode(x=x, y=y, tooltip=tooltip)
    return [
        marked.mark_point(shape="diamond", size=200, filled=True, color="currentColor", opacity=1),
        marked.mark_text(dx=12, dy=-10, align="left", fontWeight="bold").encode(text="word:N"),
    ]
