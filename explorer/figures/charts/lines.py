"""Several named curves on one pair of axes."""

import math
from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np

from explorer.figures import notation, palette
from explorer.figures.chart import records

COLOURS = [palette.ACCENT, "#d98200", "#009e73", "#d6457f", "#2b9fe0", "#a9713c", palette.MUTED]
SHAPES = ["circle", "square", "triangle-up", "diamond", "cross", "triangle-down", "triangle-right"]
MOST_POINTS = 30  # A longer curve is drawn without its points.


def curves(
    rows: Sequence[Sequence[Any]],
    x_title: str,
    y_title: str,
    *,
    log_x: bool = False,
    log_y: bool = False,
    ordinal: bool = False,
    zero: bool = True,
    y_format: str = "",
    rule: float | None = None,
    colours: Sequence[str] = COLOURS,
) -> alt.LayerChart:
    """Rows are (curve, x, y), or (curve, x, y, low, high) for a band. `rule` marks one x."""
    table = dict(zip(["curve", "x", "y", "low", "high"], zip(*rows, strict=True), strict=False))
    names = list(dict.fromkeys(table["curve"]))
    legend = palette.LEGEND | {"symbolOpacity": 1} if names[1:] else None
    x: dict[str, Any] = {"field": "x", "title": x_title}
    if ordinal:
        x |= {"type": "ordinal", "sort": None, "axis": {"labelAngle": 0, "labelOverlap": True}}
    else:
        x |= _scale(table["x"], log_x, zero=False)
    y: dict[str, Any] = {"field": "y", "title": y_title} | _scale(table["y"], log_y, zero, y_format)
    curve: dict[str, Any] = {"field": "curve", "type": "nominal", "legend": legend}
    colour: dict[str, Any] = curve | {"scale": {"domain": names, "range": list(colours)}}
    tips = [
        {"field": "x", "title": x_title},
        {"field": "y", "title": y_title, "format": ",.4~r", "type": "quantitative"},
    ]
    base = alt.Chart().encode(x=alt.X(**x), y=alt.Y(**y), color=alt.Color(**colour))
    dotted = len(rows) <= MOST_POINTS * len(names)
    points = base.mark_point(filled=True, opacity=int(dotted))
    if dotted:  # Shapes tell the curves apart without their colours.
        points = points.encode(
            shape=alt.Shape(**curve).scale(domain=names, range=SHAPES[-len(colours) :])
        )
    layers = [base.mark_line(), points.encode(tooltip=[{"field": "curve"}, *tips])]
    if "low" in table:
        band = base.encode(y=alt.Y(**y).field("low"), y2="high:Q")
        layers.insert(0, band.mark_errorband(opacity=0.16))
    if rule is not None:
        marker = alt.Chart(records(x=[rule])).encode(x=alt.X(**x))
        layers.append(marker.mark_rule(color=palette.MUTED, strokeDash=[5, 5], strokeWidth=2))
    return alt.LayerChart(data=records(**table), layer=layers)


def _scale(
    column: Sequence[float], log: bool, zero: bool, number_format: str = ""
) -> dict[str, Any]:
    values = np.array([value for value in column if value is not None])
    axis: dict[str, Any] = {"tickCount": 6} | ({"format": number_format} if number_format else {})
    positive = values[values > 0]
    if not log or not len(positive):
        whole = {"tickMinStep": 1} if values.dtype.kind == "i" else {}
        return {"type": "quantitative", "scale": {"zero": zero, "nice": zero}, "axis": axis | whole}
    return _log_scale(positive, number_format)


def _log_scale(values: np.ndarray, number_format: str) -> dict[str, Any]:
    low = math.floor(math.log10(values.min()))
    high = math.ceil(math.log10(values.max()))
    powers = range(low, high + 1, (high - low) // 8 + 1)
    multiples = (1, 2, 5) if high - low < 4 else (1,)
    ticks = [multiple * 10.0**power for power in powers for multiple in multiples]
    axis = {"values": ticks, "format": number_format or (",~r" if low < 0 else "~s")}
    if not number_format and (low < -3 or high > 7):  # Beyond 0.001 and 10M.
        labels = " : ".join(f"datum.value == {tick!r} ? '{notation.tick(tick)}'" for tick in ticks)
        axis = {"values": ticks, "labelExpr": f"{labels} : ''"}
    return {
        "type": "quantitative",
        "scale": {"type": "log", "nice": False, "padding": 10},
        "axis": axis,
    }
