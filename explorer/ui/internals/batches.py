"""Sending a run's messages together.

A run makes fifty messages. For each, Streamlit would wake its event loop twice, and go through
every session to see which has something to send. We hold them until the run ends or proves slow.
"""

import threading
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import ScriptRunner, ScriptRunnerEvent
from streamlit.runtime.session_manager import SessionClientDisconnectedError

from explorer.ui.internals import patches

HELD_SECONDS = 0.04  # A slower run sends what it has drawn so far.
HELD_FOR_A_PATCH = 0.25  # Seconds more, since only a whole run can go as a patch.
MID_RUN = (ScriptRunnerEvent.SCRIPT_STARTED, ScriptRunnerEvent.ENQUEUE_FORWARD_MSG)

Run = tuple[AppSession, ScriptRunner | None]


@dataclass
class _Batch:
    run: Run
    events: list[Callable[[], None]] = field(default_factory=list)
    may_patch: bool = False


_held: dict[Run, _Batch] = {}
_holding = threading.Lock()
_may_patch = ContextVar("may_patch", default=False)  # In a script's thread.
_is_gathering = ContextVar("is_gathering", default=False)  # In the event loop.


def install() -> None:
    AppSession._on_scriptrunner_event = _hold  # type: ignore[method-assign,assignment]
    AppSession._enqueue_forward_msg = _enqueue  # type: ignore[method-assign,assignment]


def allow_patch() -> None:
    """For a control's callback. After a link or a menu, the browser waits for a whole run."""
    _may_patch.set(True)


def _hold(
    session: AppSession, sender: ScriptRunner | None, event: ScriptRunnerEvent, **details: Any
) -> None:
    """In the script's thread."""
    if event is ScriptRunnerEvent.SCRIPT_STARTED:
        _may_patch.set(False)
    handle = partial(session._handle_scriptrunner_event_on_event_loop, sender, event, **details)
    run = session, sender
    with _holding:
        is_first = run not in _held
        if is_first:
            _held[run] = _Batch(run)
        batch = _held[run]
        batch.events.append(handle)
        batch.may_patch = _may_patch.get()
    if event not in MID_RUN:
        session._call_soon_on_event_loop(partial(_release, batch))
    elif is_first:
        wait = partial(session._event_loop.call_later, HELD_SECONDS, _release_slow_run, batch)
        session._call_soon_on_event_loop(wait)  # type: ignore[arg-type]


def _release_slow_run(batch: _Batch) -> None:
    session, _ = batch.run
    session._event_loop.call_later(HELD_FOR_A_PATCH if batch.may_patch else 0, _release, batch)


def _release(batch: _Batch) -> None:
    """In the event loop, as is all that follows."""
    with _holding:
        if _held.get(batch.run) is not batch:
            return
        del _held[batch.run]
    gathering = _is_gathering.set(True)
    try:
        while batch.events:
            batch.events.pop(0)()
    finally:
        _is_gathering.reset(gathering)
        _send(batch.run[0], may_patch=batch.may_patch)


def _enqueue(session: AppSession, message: ForwardMsg) -> None:
    session._browser_queue.enqueue(message)
    if not _is_gathering.get():
        _send(session, may_patch=False)


def _send(session: AppSession, *, may_patch: bool) -> None:
    """A session that has lost its connection keeps its messages."""
    runtime = Runtime.instance()
    connected = runtime._session_mgr.get_active_session_info(session.id)
    if not connected or session._browser_queue.is_empty():
        return
    messages = session.flush_browser_queue()
    try:
        for message in patches.to_send(connected.client, messages, may_patch=may_patch):
            runtime._send_message(connected, message)
    except SessionClientDisconnectedError:
        runtime.disconnect_session(session.id, client=connected.client)
