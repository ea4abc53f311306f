"""What a page may ask of Python beside running a view. `figures/static/python.js` asks it.

A service is a function of plain values that returns plain values, and remembers nothing. One that
takes files gets them as `files`, a list of names and contents. Anyone can call one with anything.
"""

from collections.abc import Mapping, Sequence
from pkgutil import resolve_name
from typing import Any

from explorer.errors import InputError

SERVICES = {
    "empty page": "explorer.figures.saved:empty_page",
    "mark": "explorer.lessons.marking.service:mark_files",
}

Files = Sequence[tuple[str, bytes]]


def serve(name: str, arguments: Mapping[str, Any], files: Files = ()) -> dict[str, Any]:
    """Its result, or else a refusal to show to the visitor."""
    if name not in SERVICES:
        return {"refusal": "The app has changed. Reload the page, and try again."}
    with_files = {"files": list(files)} if files else {}
    try:
        return {"result": resolve_name(SERVICES[name])(**arguments, **with_files)}
    except InputError as error:
        return {"refusal": str(error)}
