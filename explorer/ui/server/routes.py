"""What the server answers beside Streamlit's own routes: figures' code, uploads and goodbyes."""

import asyncio
import gc
import hashlib
import threading
from functools import cache
from importlib.metadata import version

from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from explorer import locations
from explorer.figures.script import needed_by, served_files
from explorer.ui import internals
from explorer.ui.server import finding, rooms, warming
from explorer.ui.server.asking import answer_page
from explorer.ui.server.cookie import GiveCookie
from explorer.ui.server.hosts import RefuseOtherHosts
from explorer.ui.server.receiving import receive_files
from explorer.ui.server.rooms import FOR_GOOD

ON_EVERY_PAGE = ("mount.js", "history.js", "board.js", "address.js", "upload/lookout.js")

_collecting = threading.Lock()


def middleware() -> list[Middleware]:
    return [Middleware(RefuseOtherHosts), Middleware(GiveCookie), Middleware(PrepareForPage)]


class PrepareForPage:
    """While Streamlit starts in a browser, that fetches our modules, and we load its page."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_names(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/html"):
                    headers.append("Link", first_scripts())
                    warming.expect(scope["path"].rpartition("/")[2])
            await send(message)

        is_get = scope["type"] == "http" and scope["method"] == "GET"
        may_be_app = is_get and "/room/" not in scope["path"]
        await self.app(scope, receive, send_with_names if may_be_app else send)


@cache
def first_scripts() -> str:
    paths = needed_by(f"figures/static/{name}" for name in ON_EVERY_PAGE)
    how = "rel=modulepreload;fetchpriority=low"  # Streamlit's own code is wanted sooner.
    return ",".join(f"<{package_path()}/{path}>;{how}" for path in paths)


def routes() -> list[BaseRoute]:
    found: list[BaseRoute] = []
    # Streamlit does not put `server.baseUrlPath` before these, and has not read it yet.
    for base in ("", "/{base:path}"):
        found += [
            *rooms.Addresses(f"{package_path()}/joined").routes(base),
            Route(f"{base}/figures/leave", leave, methods=["POST"]),
            Route(f"{base}/figures/ask", answer_page, methods=["POST"]),
            Route(f"{base}/figures/upload/{{kind}}", receive_files, methods=["POST"]),
            Route(f"{base}/figures/suggestions", finding.send_suggestions, methods=["POST"]),
            Route(f"{base}/{finding.PICTURES}/{{name}}", finding.send_picture),
            Route(f"{base}/{static_path()}/vega.js", send_vega),
            Route(f"{base}/{package_path()}/{{file:path}}", send_script),
        ]
    return found


def static_path() -> str:
    return f"{package_path()}/figures/static"


@cache
def _files() -> dict[str, bytes]:
    return {path: (locations.PACKAGE / path).read_bytes() for path in served_files()}


@cache
def package_path() -> str:
    """Where browsers find the JavaScript. It changes with the code, so no copy goes stale."""
    code = b"".join(_files().values())
    digest = hashlib.sha256(code + version("vl-convert-python").encode()).hexdigest()
    return f"figures/{digest[:10]}"


async def send_script(request: Request) -> Response:
    """From memory, since a first visit asks for fifty, and a read from the disk needs a thread."""
    path = request.path_params["file"]
    if path not in served_files():
        return Response(status_code=404)
    kind = "text/css" if path.endswith(".css") else "text/javascript"
    return Response(_files()[path], media_type=kind, headers=FOR_GOOD)


def send_vega(_request: Request) -> Response:
    from explorer.figures.chart import vega_library

    return Response(vega_library(), media_type="text/javascript", headers=FOR_GOOD)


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
    """A session's parts refer to each other, so only a collection frees what it held."""
    _collecting.release()
    gc.collect()
