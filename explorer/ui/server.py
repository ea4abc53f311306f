"""The web server around the pages: its extra route, its start and end, and its settings."""

import hashlib
import mimetypes
import os
import runpy
import threading
import tomllib
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from functools import cache
from typing import Any

from starlette.formparsers import MultiPartParser
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from explorer import locations


@cache
def static_path() -> str:
    """Where browsers find the figures' code. It changes with the code, so no copy goes stale."""
    code = b"".join(path.read_bytes() for path in sorted(locations.STATIC.rglob("*.js")))
    return f"figures/{hashlib.sha256(code).hexdigest()[:10]}"


def routes() -> list[Mount]:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say text/plain.
    return [Mount(f"/{static_path()}", StaticFiles(directory=locations.STATIC))]


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    from streamlit import config

    # Starlette would otherwise spool any upload over a megabyte to a temporary file.
    MultiPartParser.spool_max_size = 2 * config.get_option("server.maxUploadSize") * 2**20
    # Each visitor has a thread already, and these small sums gain nothing from more.
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    from explorer.ui import bundled
    from explorer.ui.jobs.tasks import LANES

    threading.Thread(target=bundled.warm_up, daemon=True).start()
    yield
    for lane in LANES.values():
        lane.close()


def serve(host: str, port: int, *, open_browser: bool) -> None:
    settings = dict(_flatten(tomllib.loads(locations.SETTINGS.read_text(encoding="utf-8"))))
    settings |= {"server.address": host, "server.port": port, "server.headless": not open_browser}
    if host not in ("0.0.0.0", "::"):
        settings["browser.serverAddress"] = host
    runpy.run_path(str(locations.APP))["app"].run(config=settings)


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
