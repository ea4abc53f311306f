"""The cookie that tells browsers apart, so that a reload finds its upload and nobody else can."""

import re
import secrets
from collections.abc import Mapping

from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

NAME = "explorer_visitor"


def new_token() -> str:
    return secrets.token_hex(16)


def token_in(cookies: Mapping[str, str]) -> str | None:
    token = str(cookies.get(NAME))
    return token if re.fullmatch(r"[0-9a-f]{32}", token) else None


def middleware() -> list[Middleware]:
    return [Middleware(_GiveCookie)]


class _GiveCookie:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not _needs_cookie(Request(scope)):
            await self.app(scope, receive, send)
            return
        secure = "; Secure" if scope["scheme"] == "https" else ""
        cookie = f"{NAME}={new_token()}; Path=/; HttpOnly; SameSite=Lax{secure}"

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("Set-Cookie", cookie)
            await send(message)

        await self.app(scope, receive, send_with_cookie)


def _needs_cookie(request: Request) -> bool:
    """It goes only with answers that no proxy keeps, or two visitors might get the same one."""
    is_page = "text/html" in request.headers.get("accept", "") and "." not in request.url.path
    is_greeting = request.url.path.endswith("/_stcore/health")
    return (is_page or is_greeting) and token_in(request.cookies) is None
