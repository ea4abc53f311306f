"""Starting the server from the `attention-explorer` command."""

import gc
import runpy
import tomllib
from collections.abc import Iterator
from typing import Any

from explorer import locations
from explorer.ui import internals
from explorer.ui.server.invitation import EVERY_INTERFACE, prepare_class
from explorer.ui.server.lifespan import compute_on_one_thread


def serve(host: str, port: int, *, open_browser: bool) -> None:
    gc.disable()  # Until the warm-up ends: imports make many objects and little garbage.
    settings = dict(_flatten(tomllib.loads(locations.SETTINGS.read_text(encoding="utf-8"))))
    settings |= {"server.address": host, "server.port": port, "server.headless": not open_browser}
    if host not in EVERY_INTERFACE:
        settings["browser.serverAddress"] = host
    compute_on_one_thread()
    prepare_class(host, port)
    internals.skip_component_search()
    runpy.run_path(str(locations.APP))["app"].run(config=settings)


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
