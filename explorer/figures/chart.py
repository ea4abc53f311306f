"""An Altair chart as a panel, so that it is shown and saved like any other.

The functions in `charts/` make the charts. Altair and pandas are slow to import, so a view
imports those functions where it calls them.
"""

import subprocess
import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from explorer.cache import shared
from explorer.figures.panels import Panel, Rows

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

    def table(self) -> Rows:
        """The data of each layer, one under another."""
        rows: Rows = []
        for records in filter(None, self.spec.get("datasets", {}).values()):
            rows += [list(records[0]), *(list(record.values()) for record in records)]
        return rows


@shared.forever
def vega_library() -> bytes:
    """Vega and Vega-Lite for the browser, with no CDN.

    Bundling them takes 200 MB for two seconds, so it is done in a process that then ends.
    """
    return subprocess.check_output([sys.executable, "-P", "-c", WRITE_VEGA])
