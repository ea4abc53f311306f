"""The HTML file of each page, and the scripts and styles that they share."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

from explorer import locations
from explorer.figures import safe, saved
from explorer.figures.chart import vega_library
from explorer.figures.palette import THEMES
from explorer.figures.safe import Html
from explorer.figures.script import needed_by, served_files
from explorer.site import downloads
from explorer.site.packs import files_in

STYLES = Path(__file__).with_name("styles")
OWN_SHEETS = ("page", "controls", "popovers", "header", "folds", "offers", "stage")
SHEETS = [
    *(locations.STATIC / name for name in ("figure.css", "board.css", "prose.css")),
    locations.STATIC / "homework" / "sheet.css",
    locations.STATIC / "upload" / "box.css",
    locations.STATIC / "marking" / "desk.css",
    locations.STYLES / "lesson.css",
    locations.PACKAGE / "finder" / "finder.css",
    *(STYLES / f"{name}.css" for name in OWN_SHEETS),
]
# The theme is set before anything is painted. Nothing may come from another host.
PAGE = """<!doctype html>
<html lang="en" data-opening="{path}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<base href="{base}">
<title>{title}</title>
<link rel="icon" href="{code}/site/browser/icon.svg">
<link rel="stylesheet" href="{code}/site/browser/style.css">
<link rel="preload" as="font" href="{code}/site/browser/font.woff2" crossorigin>
<link rel="preload" as="fetch" href="{code}/site/browser/openings/{name}.json" crossorigin>
{modules}
<script>
const {{ dataset }} = document.documentElement;
dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
if (location.search) dataset.linked = "";
dataset.theme = localStorage.getItem("attention-explorer-theme") ?? dataset.theme;
</script>
<script type="application/json" id="palette">{palette}</script>
<script defer src="{code}/site/browser/idiomorph.js"></script>
<script type="module" src="{code}/site/browser/start.js"></script>
</head>
<body>
<noscript>This site needs JavaScript to draw its pictures.</noscript>
<div id="page">{page}</div>
<div id="status" role="status"></div>
</body>
</html>
"""
FONT = """
@font-face {
  font-family: "Source Sans"; src: url("font.woff2"); font-weight: 100 900; font-display: swap;
}
"""


def page(path: str, opening: dict[str, Any], code: str) -> bytes:
    """`code` is the folder of the scripts, and `opening` the page's first screen."""
    # With these named at once, the browser need not find them one import after another.
    panels = opening["picture"]["scripts"] if opening["picture"] else []
    wanted = ["site/browser/start.js", "figures/static/board.js", *panels]
    preload = '<link rel="modulepreload" href="{}/{}">'
    return safe.fill(
        PAGE,
        path=path,
        name=path or "home",
        base="../" if path else "./",
        title=opening["title"],
        code=code,
        modules=safe.join(safe.fill(preload, code, each) for each in needed_by(wanted)),
        palette=Html(saved.as_script(THEMES)),
        page=Html(opening["html"]),
    ).markup.encode()


def shared_files() -> dict[str, bytes]:
    """By their paths within the folder of the scripts, which is laid out as this package is."""
    scripts = [path for path in served_files() if not path.startswith("room/")]
    files = {path: (locations.PACKAGE / path).read_bytes() for path in scripts}
    sheets = [FONT, _theme_colours(), *(sheet.read_text(encoding="utf-8") for sheet in SHEETS)]
    morphing = downloads.npm_package("idiomorph") / "dist" / "idiomorph.min.js"
    files |= pictures()
    return files | {
        "figures/static/vega.js": vega_library(),
        "site/browser/style.css": "\n".join(sheets).encode(),
        "site/browser/icon.svg": (locations.STYLES / "icon.svg").read_bytes(),
        "site/browser/font.woff2": _font_of_the_app().read_bytes(),
        "site/browser/idiomorph.js": morphing.read_bytes(),
    }


def pictures() -> dict[str, bytes]:
    """The index's small pictures."""
    return files_in(locations.PICTURES, "finder/pictures", "*.webp")


def _theme_colours() -> str:
    rules = []
    for theme, palette in THEMES.items():
        colours = "".join(f"--st-{name}-color: {each}; " for name, each in palette["page"].items())
        selector = "html" if theme == "light" else f'html[data-theme="{theme}"]'
        rules.append(f"{selector} {{ {colours}color-scheme: {theme}; }}")
    return "\n".join(rules)


def _font_of_the_app() -> Path:
    streamlit = find_spec("streamlit")
    assert streamlit
    return next(Path(str(streamlit.origin)).parent.glob("static/**/SourceSansVF-Upright*.woff2"))
