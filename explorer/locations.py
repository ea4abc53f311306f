"""Where the app's own files are.

In a checkout, `app.py`, `pages/` and `pretrained/` stand beside this package. A wheel carries
them inside it, under `_bundled/`. The checkout wins, because an editable install also makes
those copies and they go stale.
"""

import sys
from pathlib import Path

IN_BROWSER = sys.platform == "emscripten"  # On the static site, where Pyodide runs this.
PACKAGE = Path(__file__).resolve().parent


def _root() -> Path:
    checkout = PACKAGE.parent
    if (checkout / "pyproject.toml").is_file() and (checkout / "app.py").is_file():
        return checkout
    return PACKAGE / "_bundled"


ROOT = _root()
APP = ROOT / "app.py"
PAGES = ROOT / "pages"
PRETRAINED = ROOT / "pretrained"
LESSONS = ROOT / "lessons"
EXERCISES = ROOT / "exercises"
SAMPLES = ROOT / "samples"
SETTINGS = ROOT / ".streamlit" / "config.toml"
STATIC = PACKAGE / "figures" / "static"
PICTURES = PACKAGE / "finder" / "pictures"  # A small one of each view, for the index.
STYLES = PACKAGE / "ui" / "styles"
