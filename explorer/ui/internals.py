"""Every use of what Streamlit, Starlette and Altair do not promise to keep.

`tests/ui/test_internals.py` fails when one of these moves, and when one is used elsewhere.
"""

import sys
import threading
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from starlette.formparsers import MultiPartParser
from streamlit import config
from streamlit.components.v2 import manifest_scanner
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime import Runtime, app_session
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import ScriptRunner, ScriptRunnerEvent, get_script_run_ctx
from streamlit.runtime.session_manager import SessionClientDisconnectedError
from streamlit.web.server.starlette import starlette_websocket

HELD_SECONDS = 0.04  # A slower run sends what it has drawn so far.
MID_RUN = (ScriptRunnerEvent.SCRIPT_STARTED, ScriptRunnerEvent.ENQUEUE_FORWARD_MSG)


def session_id() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def is_connected(session: str) -> bool:
    return Runtime.instance().is_active_session(session)


def close_session(session: str) -> None:
    Runtime.instance().close_session(session)


def allow(hosts: list[str], origins: list[str]) -> None:
    """These depend on the server's address, so they cannot stand in the file of settings."""
    config.set_option("server.allowedHosts", hosts)
    config.set_option("server.corsAllowedOrigins", origins)


def is_host_allowed(host: str | None) -> bool:
    return starlette_websocket.is_host_allowed(host)


def keep_uploads_in_memory(most_bytes: int) -> None:
    """Starlette would otherwise spool any upload over a megabyte to a temporary file."""
    MultiPartParser.spool_max_size = most_bytes


def skip_component_search() -> None:
    """Streamlit reads every installed package's metadata for components. Ours are not packaged."""
    manifest_scanner.scan_component_manifests = lambda *_args, **_options: []


def skip_address_grammar() -> None:
    """Beside Jupyter, importing Altair would spend a second on a grammar for checking addresses."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def skip_chart_checks() -> None:
    """Altair checks each part of a chart against the schema as it is made, which is slow."""
    from altair.utils.schemapi import disable_debug_mode

    disable_debug_mode()


def read_theme_once() -> None:
    """Every run sends the theme, which Streamlit would gather from all its settings six times."""
    gather = app_session._populate_theme_msg

    @cache
    def theme_of(section: str) -> CustomThemeConfig:
        theme = CustomThemeConfig()
        gather(theme, section)
        return theme

    def copy_into(msg: CustomThemeConfig, section: str = "theme") -> None:
        if theme_of(section).ListFields():  # Even an empty one would count as given.
            msg.MergeFrom(theme_of(section))

    app_session._populate_theme_msg = copy_into


def send_in_batches() -> None:
    """A run makes fifty messages. For each, Streamlit would wake its event loop twice, and go
    through every session to see which has something to send. We hand a run's over together.
    """
    AppSession._on_scriptrunner_event = _hold_event  # type: ignore[method-assign,assignment]
    AppSession._enqueue_forward_msg = _send_at_once  # type: ignore[method-assign,assignment]


_held: list[Callable[[], None]] = []
_holding = threading.Lock()


def _hold_event(
    session: AppSession, sender: ScriptRunner | None, event: ScriptRunnerEvent, **details: Any
) -> None:
    """In the script's thread."""
    loop = session._event_loop
    handle = partial(session._handle_scriptrunner_event_on_event_loop, sender, event, **details)

    def release() -> None:
        with _holding:
            for each in _held:
                loop.call_soon(each)
            _held.clear()

    def release_later() -> None:
        loop.call_later(HELD_SECONDS, release)

    with _holding:
        is_first = not _held
        _held.append(handle)
    if event not in MID_RUN:
        session._call_soon_on_event_loop(release)
    elif is_first:
        session._call_soon_on_event_loop(release_later)


def _send_at_once(session: AppSession, message: ForwardMsg) -> None:
    """In the event loop. A session that has lost its connection keeps its messages."""
    runtime = Runtime.instance()
    session._browser_queue.enqueue(message)
    if connected := runtime._session_mgr.get_active_session_info(session.id):
        try:
            for each in session.flush_browser_queue():
                runtime._send_message(connected, each)
        except SessionClientDisconnectedError:
            runtime.disconnect_session(session.id, client=connected.client)
