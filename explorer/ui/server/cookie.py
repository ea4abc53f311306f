"""The cookie that tells browsers apart, so that a reload finds its upload and nobody else can."""

import re
import secrets
from collections.abc import Mapping

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from explorer.ui.server.hosts import public_url

NAME = "explorer_visitor"


def new_token() -> str:
    return secrets.token_hex(16)


def token_in(cookies: Mapping[str, str]) -> str | None:
    token = str(cookies.get(NAME))
    return token if re.fullmatch(r"[0-9a-f]{32}", token) else None


class GiveCookie:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not _needs_cookie(Request(scope)):
            await self.app(scope, receive, send)
            return
        secure = "; Secure" if scope["scheme"] == "https" else ""
        path = _own_path(Request(scope))
        cookie = f"{NAME}={new_token()}; Path={path}; HttpOnly; SameSite=Lax{secure}"

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("Set-Cookie", cookie)
            await send(message)

        await self.app(scope, receive, send_with_cookie)


def _own_path(request: Request) -> str:
    """Where the browser sees the app. Whatever else is on this host must not get the cookie."""
    path = st.get_option("server.baseUrlPath")
    public = public_url()
    if not path and request.url.hostname == public.hostname:  # The proxy takes the path off.
        path = public.path
    return f"/{path.strip('/')}"


def _needs_cookie(request: Request) -> bool:
    """It goes only with answers that no proxy keeps, or two visitors might get the same one."""
    is_page = "text/html" in request.headers.get("accept", "") and "." not in request.url.path
    is_greeting = request.url.path.endswith("/_stcore/health")
    return (is_page or is_greeting) and token_in(request.cookies) is None
