"""A figure that needs no server: as one HTML file, in a notebook, or as its numbers in CSV.

The file holds the figure's envelope, and the same JavaScript that draws it in the app. Its own
page around that is in `static/alone/`.
"""

import base64
import html
import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from explorer import classroom, locations
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.cells import lighten
from explorer.figures.chart import vega_library
from explorer.figures.csv_files import as_csv, named_rows
from explorer.figures.figure import Figure, Latex
from explorer.figures.packing import pack
from explorer.figures.palette import THEMES
from explorer.figures.script import every_script, join_modules

FORMAT_VERSION = 1
FIGURE_PAGE = "figures/static/alone/figure_page.js"
CHART_SCRIPT = "figures/static/panels/chart.js"
SHEETS = ("figure.css", "board.css", "prose.css", "alone/page.css")
NOTEBOOK_HEIGHT = 640  # Pixels.

# The script blocks rendering, or the browser would paint the empty page while it reads the numbers.
PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="Attention Explorer, file format {version}">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{style}</style>
<script type="module">{vega}</script>
<script type="module" blocking="render">{script}</script>
</head>
<body>
<noscript>This page needs JavaScript to draw its pictures.</noscript>
<script type="application/json" id="palette">{palette}</script>
<script type="application/json" id="contents">{contents}</script>
</body>
</html>
"""


def save(figure: Figure, path: str | Path) -> None:
    if not isinstance(path, str | Path):
        raise InputError("Give the path as a string, such as 'figure.html'.")
    ending = Path(path).suffix.lower()
    if ending in (".html", ".htm"):
        write_file(path, figure_page(figure))
    elif ending == ".csv":
        write_file(path, as_csv([named_rows(table) for table in figure.numbers]))
    else:
        raise InputError(
            f"Give a path that ends in .html or .csv, not {str(path)!r}. The HTML file's Save "
            "button makes SVG and PNG."
        )


def write_file(path: str | Path, text: str) -> None:
    try:
        Path(path).write_bytes(text.encode(errors="replace"))
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}. Check the path.") from error


def figure_page(figure: Figure) -> str:
    return page(FIGURE_PAGE, figure.title, contents_of(figure), figure.scripts)


def empty_page(scripts: list[str]) -> str:
    """With these panels' modules. The browser puts the figure into it, as it stands."""
    if not set(scripts) <= set(every_script()):
        raise InputError("The app has changed. Reload the page, and save again.")
    return page(FIGURE_PAGE, title="", contents={}, scripts=scripts)


def for_notebook(figure: Figure) -> str:
    """In a frame, which keeps its keys, state and styles apart from every other cell's.

    Jupyter takes the frame out of a notebook that it does not trust, and shows the text within.
    """
    source = figure_page(lighten(figure)).replace("&", "&amp;").replace('"', "&quot;")
    instead = safe.sentences(figure.notice, "Trust this notebook, or run it, to see the figure.")
    return (
        f'<iframe title="{html.escape(figure.title)}" srcdoc="{source}" '
        f'style="width: 100%; height: {NOTEBOOK_HEIGHT}px; border: 0">{instead}</iframe>'
    )


def contents_of(figure: Figure) -> dict[str, Any]:
    """`Saved` in static/alone/figure_view.js."""
    packed = pack(figure, round_small_weights=True)
    return {
        "title": figure.title,
        "caption": figure.caption,
        "link": classroom.link_to(figure.address),
        "settings": dict(figure.settings),
        "params": {name: figure.settings.get(name, "") for name in packed.params},
        "envelope": base64.b64encode(packed.envelope).decode(),
        **words_around(figure.messages, figure.notes, figure.formula),
    }


def words_around(
    messages: Sequence[safe.Sentence], notes: Sequence[safe.Sentence], formula: Latex | None
) -> dict[str, Any]:
    """As markup. A browser sets MathML by itself, so a file needs no KaTeX."""
    return {
        "messages": [safe.as_html(each).markup for each in messages if each],
        "notes": [safe.as_html(each).markup for each in notes if each],
        "formula": as_mathml(formula) if formula else "",
    }


def as_mathml(formula: Latex) -> str:
    from latex2mathml.converter import convert  # It reads a long table as it is imported.

    return convert(formula.source, display="block")


def page(entry: str, title: str, contents: Mapping[str, Any], scripts: Iterable[str]) -> str:
    """A whole document. The module `entry` draws `contents`, with these modules for its panels."""
    scripts = sorted(scripts)
    return PAGE.format(
        version=FORMAT_VERSION,
        title=html.escape(title),
        style=read_styles(SHEETS),
        palette=as_script(THEMES),
        contents=as_script(contents),
        vega=vega_library().decode() if CHART_SCRIPT in scripts else "",
        script=join_modules(entry, scripts),
    )


@cache
def read_styles(names: tuple[str, ...]) -> str:
    return "\n".join((locations.STATIC / name).read_text(encoding="utf-8") for name in names)


def as_script(value: object) -> str:
    """With no "<" in it, no text can end the script element that it stands in."""
    return json.dumps(value, allow_nan=False).replace("<", "\\u003c")
