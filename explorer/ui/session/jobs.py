"""A session's side of a job: asking for it once, and giving it up.

A job on a visitor's upload is kept with their belongings, where a reload finds it. Any other is
kept in the session. A browser's tabs share the former, so one is given up only by the last tab that
wants it.
"""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from weakref import WeakSet

import streamlit as st

from explorer import cache
from explorer.jobs import Task
from explorer.jobs.lanes import LANES
from explorer.jobs.requests import Outcome, Request, Requests, enrol
from explorer.ui import internals
from explorer.ui.session import belongings, uploads

USUAL_RESULT = 1_000_000  # Bytes.


@dataclass(eq=False)
class _Tab:
    browser: str
    session: str
    keys: dict[str, Hashable] = field(default_factory=dict)  # What it last asked for in each slot.


_tabs: WeakSet[_Tab] = WeakSet()  # Each lasts as long as its session.
_listing = threading.Lock()


def _requests() -> Requests:
    return st.session_state.setdefault("requests", Requests())


def _keys() -> dict[str, Hashable]:
    if "job_tab" not in st.session_state:
        st.session_state["job_tab"] = _Tab(uploads.own().token, internals.session_id())
        with _listing:
            _tabs.add(st.session_state["job_tab"])
    return st.session_state["job_tab"].keys


def _is_wanted(key: Hashable, browser: str) -> bool:
    """The session from before a reload lingers for a while, but it has no connection."""
    with _listing:
        tabs = [tab for tab in _tabs if tab.browser == browser]
    return any(
        key in list(tab.keys.values()) and internals.is_connected(tab.session) for tab in tabs
    )


def ask(slot: str, lane: str, key: Hashable, make_task: Callable[[], Task]) -> Request:
    """The session's request in `slot`. One for another key replaces it, and gives up its job."""
    give_up_unless(slot, key)
    _keys()[slot] = key
    own = uploads.own()
    request = own.jobs.get(key) or _requests().get(slot)
    if request is None:
        request = Request(slot, key)
        if isinstance(known := cache.shared.get(key), Outcome):
            request.outcome = known
        else:
            if request.owner:
                belongings.check_room(USUAL_RESULT)
            request.submit(LANES[lane], make_task(), visitor=own.token)
    if request.owner:
        own.jobs[key] = request
    else:
        _requests()[slot] = request
        enrol(internals.session_id(), _requests())
    request.check()
    return request


def give_up_unless(slot: str, key: Hashable) -> None:
    if _keys().get(slot, key) != key:
        give_up(slot)


def give_up_all() -> None:
    give_up(*_keys())


def give_up(*slots: str) -> None:
    own = uploads.own()
    for slot in slots:
        key = _keys().pop(slot, None)
        if request := _requests().pop(slot, None):
            request.cancel()
        kept = own.jobs.get(key)
        if kept and kept.outcome is None and (kept.stopped or not _is_wanted(key, own.token)):
            own.drop_job(key)
