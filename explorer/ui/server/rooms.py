"""The addresses of live rooms, and who may use each. `explorer/room/` does the rest.

An unknown code gets error 404, also on a websocket. nginx then asks the next replica.
"""

import gzip
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from explorer.room import limits
from explorer.ui.server.cookie import token_in
from explorer.ui.server.hosts import public_url

if TYPE_CHECKING:
    from explorer.room.room import Room

NOT_YOURS = "Only the browser that opened this room can lead it. It must allow this site's cookies."
# No proxy may keep a page, since it can carry a new cookie. No other site may frame one.
OF_A_PAGE = {"Cache-Control": "no-store", "Content-Security-Policy": "frame-ancestors 'self'"}
FOR_GOOD = {"Cache-Control": "public, max-age=31536000, immutable"}

most_followers = cache(limits.allow_open_files)


class Addresses:
    def __init__(self, scripts: str) -> None:
        self.scripts = scripts  # It changes with the code.

    def routes(self, base: str) -> list[BaseRoute]:
        return [
            Route(f"{base}/{self.scripts}/{{name}}.js", send_script),
            Route(f"{base}/room/{{code}}", self.send_phone),
            Route(f"{base}/room/{{code}}/", drop_last_slash),
            Route(f"{base}/room/{{code}}/desk", self.send_desk),
            Route(f"{base}/room/{{code}}/tallies.csv", send_tallies),
            WebSocketRoute(f"{base}/room/{{code}}/follow", follow),
            WebSocketRoute(f"{base}/room/{{code}}/lead", lead),
        ]

    async def send_phone(self, request: Request) -> Response:
        return await self._page(request, "phone" if _room_of(request) else "ended")

    async def send_desk(self, request: Request) -> Response:
        room = _room_of(request)
        if room and not _owns(request, room):
            return PlainTextResponse(NOT_YOURS, status_code=403)
        return await self._page(request, "desk" if room else "ended")

    async def _page(self, request: Request, name: str) -> Response:
        from explorer.room import documents

        body = await run_in_threadpool(documents.page, name, self.scripts)
        return await _unpacked(request, body, "text/html", 404 if name == "ended" else 200)


async def send_script(request: Request) -> Response:
    from explorer.room import documents

    if (name := request.path_params["name"]) not in ("phone", "desk", "charts"):
        return Response(status_code=404)
    body = await run_in_threadpool(documents.script, name)
    return await _unpacked(request, body, "text/javascript", 200)


async def _unpacked(request: Request, body: bytes, kind: str, status: int) -> Response:
    """Compressed as it is, unless the client cannot read that."""
    headers = {"Vary": "Accept-Encoding", **(OF_A_PAGE if kind == "text/html" else FOR_GOOD)}
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(body, status, headers | {"Content-Encoding": "gzip"}, kind)
    return Response(await run_in_threadpool(gzip.decompress, body), status, headers, kind)


def drop_last_slash(request: Request) -> Response:
    return RedirectResponse(f"../{request.path_params['code']}")


def send_tallies(request: Request) -> Response:
    from explorer.room.counting import as_sheet

    room = _room_of(request)
    if room is None:
        return PlainTextResponse("This room has ended.", status_code=404)
    if not _owns(request, room):
        return PlainTextResponse(NOT_YOURS, status_code=403)
    saving = {"Content-Disposition": f'attachment; filename="tallies-{room.code}.csv"'}
    return Response(as_sheet(room.copy_polls()), headers=OF_A_PAGE | saving, media_type="text/csv")


async def follow(socket: WebSocket) -> None:
    from explorer.room import sockets

    if room := await _entered(socket):
        await sockets.follow(socket, room, token_in(socket.cookies) or "", most_followers())


async def lead(socket: WebSocket) -> None:
    from explorer.room import sockets

    room = await _entered(socket)
    if room and _owns(socket, room):
        await sockets.lead(socket, room, socket.query_params.get("session", ""))
    elif room:
        await socket.accept()
        await sockets.dismiss(socket, NOT_YOURS)


async def _entered(socket: WebSocket) -> "Room | None":
    room = _room_of(socket)
    if room and is_own_origin(socket.headers.get("origin"), socket.headers.get("host")):
        return room
    await socket.send_denial_response(Response(status_code=403 if room else 404))
    return None


def is_own_origin(origin: str | None, host: str | None) -> bool:
    """A browser sends its cookie with a websocket that a page on another port has opened."""
    return origin is None or urlsplit(origin).netloc in {host, public_url().netloc} - {""}


def _room_of(connection: HTTPConnection) -> "Room | None":
    from explorer.room import hall  # The server starts listening without it.

    return hall.find(connection.path_params["code"])


def _owns(connection: HTTPConnection, room: "Room") -> bool:
    return token_in(connection.cookies) == room.owner
