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
    "lesson files": "explorer.lessons.writing:files_on_offer",
    "open lesson": "explorer.lessons.writing:open_lesson",
    "write lesson": "explorer.lessons.writing:write_lesson",
    "take view": "explorer.lessons.recording:take_view",
    "take cell": "explorer.lessons.recording:take_cell",
    "vary parameter": "explorer.lessons.recording:vary_parameter",
    "preview step": "explorer.lessons.editing:preview_step",
    "review step": "explorer.lessons.editing:review_step",
    "student key": "explorer.visits.sheet_words:student_key",
    "read entry": "explorer.visits.sheet_words:read_entry",
}
SLOW = {"mark"}  # Whatever the size of its files, since a small zip can hold a large class.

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
