"""`credits.txt`: whose work a site passes on to its visitors, and on what terms."""

import json
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution, packages_distributions
from itertools import chain

from explorer import locations
from explorer.site import downloads, libraries

OPENING = """Attention Explorer is under the MIT licence. This site also holds the work below.
Pyodide is unchanged. Its source is at github.com/pyodide/pyodide, and it holds Python (PSF-2.0).
The typeface is Adobe's Source Sans (OFL-1.1). Vega and Vega-Lite (BSD-3-Clause) draw the charts.
"""


def credits_file() -> bytes:
    return "\n\n".join([OPENING, *_models(), *_npm_packages(), *_python_packages()]).encode()


def _entry(name: str, licence: str, texts: list[str]) -> str:
    return "\n\n".join([f"==== {name}: {licence} ====", *texts])


def _models() -> Iterator[str]:
    for file in sorted(locations.PRETRAINED.glob("*/card.json")):
        card = json.loads(file.read_bytes())
        sources = dict.fromkeys(f"Trained on {each['credit']}" for each in card["data"])
        yield _entry(f"The model {card['name']}", card["licence"], list(sources))


def _npm_packages() -> Iterator[str]:
    for name in downloads.NPM_PACKAGES:
        folder = downloads.npm_package(name)
        licence = json.loads((folder / "package.json").read_bytes())["license"]
        texts = [file.read_text(encoding="utf-8") for file in folder.glob("LICENSE*")]
        yield _entry(name, licence, texts)


def _python_packages() -> Iterator[str]:
    installed = packages_distributions()
    modules = {*libraries.AT_THE_START, *chain(*libraries.LATER.values())}
    copied = {name for module in modules - set(libraries.FETCHED) for name in installed[module]}
    wheels = (next(downloads.wheel(name).glob("*.dist-info")) for name in downloads.WHEELS)
    for package in [*map(Distribution.at, wheels), *map(distribution, sorted(copied))]:
        files = [file for file in package.files or [] if _is_a_licence(file.parts)]
        texts = [file.read_binary().decode(errors="replace") for file in files]
        licences = package.metadata.get_all("License-Expression") or ["see below"]
        yield _entry(package.name, licences[0], texts)


def _is_a_licence(path: tuple[str, ...]) -> bool:
    return path[0].endswith(".dist-info") and path[1].lower().startswith(("licen", "copying"))
