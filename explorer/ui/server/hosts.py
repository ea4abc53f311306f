"""The names that the server answers to.

A web page can have its own name lead to 127.0.0.1, and then use a server there as its own ("DNS
rebinding"). So a server that is only for this machine refuses any name that it was not given.
"""

import os
from ipaddress import ip_address
from urllib.parse import SplitResult, urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from explorer.classroom import URL
from explorer.ui import internals

OWN_NAMES = ("localhost", "127.0.0.1", "::1")
REFUSAL = (
    "Attention Explorer does not answer to this name. Behind a proxy, start it with its public "
    f"address in --url, or in {URL}."
)


def public_url() -> SplitResult:
    """All its parts are empty if none was given."""
    url = os.environ.get(URL, "")
    return urlsplit(url if "//" in url or not url else f"http://{url}")


def name_own_hosts() -> None:
    """Whatever was put in Streamlit's own two settings stays allowed."""
    address = st.get_option("server.address") or ""
    public = public_url()
    hosts = list(st.get_option("server.allowedHosts"))
    origins = list(st.get_option("server.corsAllowedOrigins"))
    if _is_loopback(address):
        hosts += [*OWN_NAMES, address, st.get_option("browser.serverAddress")]
    if public.hostname:
        origins.append(f"{public.scheme}://{public.netloc}")
        if hosts:  # With none, every name is allowed.
            hosts.append(public.hostname)
    internals.allow(hosts, origins)


def _is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"


class RefuseOtherHosts:
    """Streamlit holds only its websocket to `server.allowedHosts`, and tells nobody why."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        if "headers" in scope and not internals.is_host_allowed(Headers(scope=scope).get("host")):
            is_http = scope["type"] == "http"
            answer = PlainTextResponse(REFUSAL, status_code=400) if is_http else WebSocketClose()
        await answer(scope, receive, send)
