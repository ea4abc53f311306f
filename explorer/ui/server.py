"""The web server around the pages: its extra route, its start and end, and its settings."""

import asyncio
import gc
import hashlib
import logging
import mimetypes
import os
import runpy
import sys
import threading
import time
import tomllib
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from functools import cache
from typing import Any

from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from threadpoolctl import threadpool_limits

from explorer import locations


@cache
def static_path() -> str:
    """Where browsers find the figures' code. It changes with the code, so no copy goes stale."""
    code = b"".join(path.read_bytes() for path in sorted(locations.STATIC.rglob("*.js")))
    return f"figures/{hashlib.sha256(code).hexdigest()[:10]}"


_collecting = threading.Lock()


def _collect() -> None:
    """A session's parts refer to each other, so only a collection frees its upload."""
    _collecting.release()
    gc.collect()


async def leave(request: Request) -> Response:
    """End a session whose tab has closed. Only that tab knows its id."""
    from streamlit.runtime import Runtime

    from explorer.jobs import sessions

    session = (await anext(request.stream(), b""))[:64].decode(errors="replace")
    Runtime.instance().close_session(session)
    sessions.abandon(session)
    if _collecting.acquire(blocking=False):
        asyncio.get_running_loop().call_later(5, _collect)
    return Response(status_code=204)


async def _watch_connections() -> None:
    from streamlit.runtime import Runtime

    from explorer.jobs import sessions

    while True:
        await asyncio.sleep(1)
        sessions.abandon_absent(Runtime.instance().is_active_session, time.monotonic())


def routes() -> list[BaseRoute]:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say text/plain.
    return [
        Route("/figures/leave", leave, methods=["POST"]),
        Mount(f"/{static_path()}", StaticFiles(directory=locations.STATIC)),
    ]


def _compute_on_one_thread() -> None:
    """Each visitor has a thread already, and a library's idle ones spin on the other cores."""
    for library in ("OMP", "OPENBLAS", "MKL"):  # For the libraries that are yet to be loaded.
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    if os.environ["OPENBLAS_NUM_THREADS"] == "1":
        threadpool_limits(1, "blas")  # numpy's may have been loaded by now.


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    from streamlit import config

    # Starlette would otherwise spool any upload over a megabyte to a temporary file.
    MultiPartParser.spool_max_size = 2 * config.get_option("server.maxUploadSize") * 2**20
    logging.getLogger("uvicorn.access").disabled = True  # An address can hold a visitor's words.
    _compute_on_one_thread()
    # A page gives up the interpreter's lock at each array operation, and by default waits 5 ms to
    # get it back from another visitor's page.
    sys.setswitchinterval(0.0005)
    from explorer.ui import bundled, classroom
    from explorer.jobs.tasks import LANES

    def warm_up() -> None:
        try:
            bundled.warm_up()
        finally:
            gc.freeze()  # What has been imported need never be searched for garbage.
            gc.set_threshold(20_000)  # At the usual 700, every rerun sets off dozens of searches.
            gc.enable()
        if os.environ.get(classroom.TEXTS):
            from explorer.ui import spaces

            spaces.train_class_texts()

    threading.Thread(target=warm_up, daemon=True).start()
    watching = asyncio.create_task(_watch_connections())
    yield
    watching.cancel()
    for lane in LANES.values():
        lane.close()


def serve(host: str, port: int, *, open_browser: bool) -> None:
    gc.disable()  # Until the warm-up ends: imports make many objects and little garbage.
    settings = dict(_flatten(tomllib.loads(locations.SETTINGS.read_text(encoding="utf-8"))))
    settings |= {"server.address": host, "server.port": port, "server.headless": not open_browser}
    if host not in ("0.0.0.0", "::"):
        settings["browser.serverAddress"] = host
    _prepare_class(host, port)
    _skip_component_search()
    runpy.run_path(str(locations.APP))["app"].run(config=settings)


def _skip_component_search() -> None:
    """Streamlit reads every installed package's metadata for components. Ours are not packaged."""
    with suppress(ImportError):  # Should Streamlit move this, the start is only slower.
        from streamlit.components.v2 import manifest_scanner

        manifest_scanner.scan_component_manifests = lambda *_args, **_options: []


def _prepare_class(host: str, port: int) -> None:
    """Check the lecturer's files while there is a terminal to answer in, and say where to go."""
    from explorer.ui import classroom

    classroom.lessons()
    texts, problems = classroom.read_texts()
    for line in [
        *problems,
        *(f"Class text: {name}, {corpus.size:,} words" for name, corpus in texts.values()),
    ]:
        print(line)
    addresses = [os.environ[classroom.URL]] if os.environ.get(classroom.URL) else []
    if host in ("0.0.0.0", "::"):
        addresses = addresses or classroom.local_addresses(port)
    elif not (addresses or host.startswith(("127.", "localhost", "::1"))):
        addresses = [f"http://{host}:{port}"]
    if addresses:
        import segno

        os.environ[classroom.URL] = addresses[0]
        print(f"The class can open {' or '.join(addresses)}", flush=True)
        with suppress(UnicodeEncodeError):  # The home page shows the code too.
            segno.make(addresses[0], micro=False).terminal(compact=True)
            print(flush=True)


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
