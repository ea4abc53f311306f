"""An Altair chart as a panel, so that it is shown and saved like any other.

The functions in `charts/` make the charts. Altair is slow to import, so a view
imports those functions where it calls them.
"""

import math
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from explorer.cache import shared
from explorer.figures.panels import Panel
from explorer.figures.tables import Live, Numbers

if TYPE_CHECKING:
    import altair as alt

WRITE_VEGA = "import sys, vl_convert as v; sys.stdout.buffer.write(v.javascript_bundle().encode())"


@dataclass(frozen=True)
class Chart(Panel):
    spec: dict[str, Any]  # Vega-Lite, with its data.
    description: str  # For those who cannot see it.
    square: bool = False

    @classmethod
    def of(cls, chart: "alt.Chart | alt.LayerChart", description: str, **options: Any) -> "Chart":
        # Checking a chart against Vega-Lite's schema takes longer than all the rest of a page.
        spec = chart.to_dict(validate=False)
        spec.pop("config", None)  # The browser sets the size and the colours.
        return cls(spec, description, **options)

    def table(self) -> Numbers:
        return self._layer_tables()[0]

    def further_tables(self) -> list[Numbers]:
        return self._layer_tables()[1:]

    def _layer_tables(self) -> list[Numbers]:
        """One for each set of data, the largest first. A column is headed by its axis's title."""
        titles = _titles_by_field(self.spec)
        datasets = sorted(self.spec["datasets"].items(), key=lambda named: -len(named[1]))
        tables: list[Numbers] = []
        for dataset, records in datasets:
            fields = list(records[0]) if records else []
            headings = [titles.get(field, field) for field in fields]
            columns = [
                Live(f"{dataset} {field}", [record[field] for record in records])
                for field in fields
            ]
            name = "Also marked on the chart" if tables else self.title or self.description
            tables.append(Numbers(headings, columns, name=name))
        return tables


def _titles_by_field(spec: dict[str, Any]) -> dict[str, str]:
    titles: dict[str, str] = {}
    for layer in spec.get("layer", []):
        titles |= _titles_by_field(layer)
    for name in ("x", "y"):
        axis = spec.get("encoding", {}).get(name, {})
        if axis.get("title") and axis.get("field") not in (None, "low"):  # "low" is a band's edge.
            titles[axis["field"]] = axis["title"]
    return titles


def records(**columns: Iterable[Any]) -> dict[str, Any]:
    """A chart's data, from its columns. JSON has no NaN or infinity, so those are left blank.

    >>> records(x=np.arange(2), y=[0.5, np.nan])
    {'values': [{'x': 0, 'y': 0.5}, {'x': 1, 'y': None}]}
    """
    rows = zip(*(map(_plain, column) for column in columns.values()), strict=True)
    return {"values": [dict(zip(columns, row, strict=True)) for row in rows]}


def _plain(value: object) -> object:
    value = value.item() if isinstance(value, np.generic) else value
    return None if isinstance(value, float) and not math.isfinite(value) else value


@shared.forever
def vega_library() -> bytes:
    """Vega and Vega-Lite for the browser, with no CDN.

    Bundling them takes 200 MB for two seconds, so it is done in a process that then ends.
    """
    import subprocess

    return subprocess.check_output([sys.executable, "-P", "-c", WRITE_VEGA])
