"""How training went."""

from collections.abc import Mapping, Sequence

import altair as alt
import pandas as pd

from explorer.attention.trace import Prediction
from explorer.embeddings.settings import ARCHITECTURES
from explorer.embeddings.word2vec import Progress
from explorer.figures import palette


def loss_curves(histories: Mapping[str, Sequence[Progress]], epochs: int) -> alt.Chart:
    rows = [
        (ARCHITECTURES[name], report.done * epochs, report.loss)
        for name, history in histories.items()
        for report in history
    ]
    colours = alt.Scale(domain=list(ARCHITECTURES.values()), range=list(palette.MODELS.values()))
    return (
        alt.Chart(pd.DataFrame(rows, columns=["model", "epoch", "loss"]))
        .mark_line(point={"size": 14}, strokeWidth=2.5)
        .encode(
            x=alt.X(
                "epoch:Q", title="epoch (one reading of the text)", scale={"domain": [0, epochs]}
            ),
            y=alt.Y("loss:Q", title="loss per example", scale={"zero": False}),
            color=alt.Color("model:N", scale=colours, legend=palette.LEGEND),
            tooltip=[
                "model:N",
                alt.Tooltip("epoch:Q", format=".1f"),
                alt.Tooltip("loss:Q", format=".3f"),
            ],
        )
    )


def position_losses(tokens: Sequence[str], predictions: Sequence[Prediction]) -> alt.LayerChart:
    """A bar for each prediction. Positions keep repeated tokens apart."""
    rows = [
        (f"{position}\t{tokens[position]} → {tokens[position + 1]}", each.loss)
        for position, each in enumerate(predictions[:-1])
    ]
    axis = alt.Axis(labelExpr="split(datum.value, '\\t')[1]", labelAngle=-35, labelOverlap=False)
    base = alt.Chart(pd.DataFrame(rows, columns=["step", "loss"])).encode(
        x=alt.X("step:N", sort=None, axis=axis, title=None),
        y=alt.Y("loss:Q", title="loss: −ln P(next token)"),
        tooltip=["step:N", alt.Tooltip("loss:Q", format=".4f")],
    )
    bars = base.mark_bar(color=palette.ACCENT, cornerRadiusEnd=3)
    return bars + base.mark_text(dy=-10).encode(text=alt.Text("loss:Q", format=".1f"))
