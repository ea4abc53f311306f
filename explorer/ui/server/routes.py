"""What the server answers beside Streamlit's own routes: the figures' code, and a tab's goodbye."""

import asyncio
import gc
import hashlib
import mimetypes
import threading
from functools import cache
from importlib.metadata import version

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from explorer import locations
from explorer.ui import internals

_collecting = threading.Lock()


def routes() -> list[BaseRoute]:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say text/plain.
    return [
        Route("/figures/leave", leave, methods=["POST"]),
        Route(f"/{static_path()}/vega.js", send_vega),
        Mount(f"/{static_path()}", StaticFiles(directory=locations.STATIC)),
    ]


@cache
def static_path() -> str:
    """Where browsers find the figures' code. It changes with the code, so no copy goes stale."""
    code = b"".join(path.read_bytes() for path in sorted(locations.STATIC.rglob("*.js")))
    digest = hashlib.sha256(code + version("vl-convert-python").encode()).hexdigest()
    return f"figures/{digest[:10]}"


def send_vega(_request: Request) -> Response:
    from explorer.figures.chart import vega_library

    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(vega_library(), media_type="text/javascript", headers=headers)


async def leave(request: Request) -> Response:
    """End a session whose tab has closed. Only that tab knows its id."""
    from explorer.jobs import requests

    session = (await anext(request.stream(), b""))[:64].decode(errors="replace")
    internals.close_session(session)
    requests.abandon(session)
    if _collecting.acquire(blocking=False):
        asyncio.get_running_loop().call_later(5, _collect)
    return Response(status_code=204)


def _collect() -> None:
    """A session's parts refer to each other, so only a collection frees its upload."""
    _collecting.release()
    gc.collect()
