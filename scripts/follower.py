"""A live room's pages without a browser: a follower's phone, and the lecturer's lectern."""

import asyncio
import gzip
import json
from collections.abc import Callable, Mapping
from typing import Any

import requests
from websockets.asyncio.client import ClientConnection, connect


class Page:
    """What a page knows from the messages that it has had, as in `room/static/updates.js`."""

    def __init__(self) -> None:
        self.screen: dict[str, Any] = {}
        self.told: dict[str, Any] = {}  # The latest of each kind of message in JSON.
        self.pieces: dict[str, bytes] = {}
        self.received = 0  # Bytes.
        self._coming = b""

    def hear(self, message: str | bytes) -> None:
        self.received += len(message)
        if isinstance(message, str):
            self.told |= json.loads(message)
            return
        self._coming += message
        if len(self._coming) < 4 + int.from_bytes(self._coming[:4], "little"):
            return
        update, self._coming = self._coming, b""
        at = 8 + int.from_bytes(update[4:8], "little")
        self.screen = json.loads(update[8:at])
        for name, size in self.screen["sent"]:
            self.pieces[name], at = update[at : at + size], at + size
        if self.screen["tidies"]:
            self.pieces = {name: self.pieces[name] for name in self._names}

    @property
    def _names(self) -> list[str]:
        return (self.screen["figure"] or {}).get("pieces", [])

    @property
    def envelope(self) -> bytes:
        return b"".join(gzip.decompress(self.pieces[name]) for name in self._names)


class ConnectedPage(Page):
    def __init__(self, socket: ClientConnection) -> None:
        super().__init__()
        self.socket = socket

    async def send(self, **message: object) -> None:
        await self.socket.send(json.dumps(message))

    async def listen(self) -> None:
        async for message in self.socket:
            self.hear(message)

    async def wait_until(self, condition: Callable[["ConnectedPage"], object]) -> None:
        async with asyncio.timeout(120):
            while not condition(self):
                self.hear(await self.socket.recv())


async def open_line(url: str, cookies: Mapping[str, str | None]) -> ConnectedPage:
    socket = await connect(
        url.replace("http", "ws", 1),
        additional_headers={"Cookie": "; ".join(f"{k}={v}" for k, v in cookies.items())},
        max_size=None,
        max_queue=1,
        proxy=None,
        ping_interval=None,
        open_timeout=120,
    )
    return ConnectedPage(socket)


async def join(room_url: str) -> ConnectedPage:
    """As a new browser does, which has its cookies from the room's page."""
    with requests.Session() as http:
        http.trust_env = False
        page = await asyncio.to_thread(http.get, room_url, headers={"Accept": "text/html"})
    page.raise_for_status()
    phone = await open_line(f"{room_url}/follow", page.cookies.get_dict())
    await phone.wait_until(lambda _: phone.screen or phone.told)
    return phone
