"""The room's own pages and scripts, each compressed once for all who ask.

A phone gets the code of every panel as it joins. Otherwise a new kind of picture would have a
thousand phones ask for twenty modules each, just when they should be showing it.
"""

import gzip
from functools import cache

from explorer.figures import saved
from explorer.figures.chart import vega_library
from explorer.figures.palette import THEMES
from explorer.figures.script import every_script, join_modules, read_module

ENDED = (
    "<main class='gone'><h1>This room has ended</h1><p>Or its code is not quite right. Check it "
    "against the lecturer's screen.</p><p><a href='./'>Open Attention Explorer</a></p></main>"
)
PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<base href="{root}">
<link rel="icon" href="data:,">
<title>{title} · Attention Explorer</title>
<style>{style}</style>
</head>
<body class="room">
<script type="application/json" id="palette">{palette}</script>
{body}
</body>
</html>
"""
SCRIPT = '<noscript>This page needs JavaScript.</noscript><script type="module" src="{}"></script>'


def style(of_figures: tuple[str, ...], own: str) -> str:
    ours = [f"../../room/static/{name}.css" for name in ("room", "tally", own)]
    return saved.read_styles((*of_figures, *ours))


@cache
def page(name: str, scripts: str) -> bytes:
    """The page "phone", "desk" or "ended". `scripts` is where the server offers their code."""
    return _compressed(
        PAGE.format(
            root="../../" if name == "desk" else "../",
            title="Desk" if name == "desk" else "Live room",
            style=style(saved.SHEETS, "page"),
            palette=saved.as_script(THEMES),
            body=ENDED if name == "ended" else SCRIPT.format(f"{scripts}/{name}.js"),
        )
    )


@cache
def script(name: str) -> bytes:
    """Of "phone", "desk" or "charts". Vega is larger than all the rest, so it waits for a chart."""
    if name == "charts":
        chart = read_module(saved.CHART_SCRIPT).source
        adding = f"export async function addTo(modules) {{\n{chart}}}\n"
        return _compressed(f"{vega_library().decode()}\n;{adding}")
    panels = {path for path in every_script() if "/panels/" in path} - {saved.CHART_SCRIPT}
    others = sorted(panels) + read_module(saved.CHART_SCRIPT).needs if name == "phone" else []
    return _compressed(join_modules(f"room/static/{name}.js", others))


def _compressed(text: str) -> bytes:
    return gzip.compress(text.encode(), mtime=0)
