"""Starting the server from the `attention-explorer` command."""

import gc
import os
import runpy
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import segno

from explorer import classroom, locations
from explorer.lessons import catalogue
from explorer.ui import internals

EVERY_INTERFACE = ("0.0.0.0", "::")


def serve(host: str, port: int, *, open_browser: bool) -> None:
    gc.disable()  # Until the warm-up ends: imports make many objects and little garbage.
    settings = dict(_flatten(tomllib.loads(locations.SETTINGS.read_text(encoding="utf-8"))))
    settings |= {"server.address": host, "server.port": port, "server.headless": not open_browser}
    if host not in EVERY_INTERFACE:
        settings["browser.serverAddress"] = host
    prepare_class(host, port)
    internals.skip_component_search()
    runpy.run_path(str(locations.APP))["app"].run(config=settings)


def prepare_class(host: str, port: int) -> None:
    """Check the lecturer's files while there is a terminal to answer in, and say where to go."""
    catalogue.lessons()
    texts, problems = classroom.read_texts()
    for line in [
        *problems,
        *(f"Class text: {name}, {corpus.size:,} words" for name, corpus in texts.values()),
    ]:
        print(line)
    if urls := _urls_for_the_class(host, port):
        os.environ[classroom.URL] = urls[0]
        print(f"The class can open {' or '.join(urls)}", flush=True)
        with suppress(UnicodeEncodeError):  # The home page shows the code too.
            segno.make(urls[0], micro=False).terminal(compact=True)
            print(flush=True)


def _urls_for_the_class(host: str, port: int) -> list[str]:
    if given := os.environ.get(classroom.URL):
        return [given]
    if host in EVERY_INTERFACE:
        return classroom.local_addresses(port)
    return [] if host.startswith(("127.", "localhost", "::1")) else [f"http://{host}:{port}"]


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
