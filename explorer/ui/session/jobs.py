"""A session's side of a job: asking for it once, and giving it up.

A job on a visitor's upload is kept with their belongings, where a reload finds it. Any other is
kept in the session.
"""

from collections.abc import Callable, Hashable

import streamlit as st

from explorer import cache
from explorer.jobs.requests import Outcome, Request, Requests, enrol
from explorer.jobs.tasks import LANES
from explorer.jobs.worker import Task
from explorer.ui import internals
from explorer.ui.session import belongings, uploads

USUAL_RESULT = 1_000_000  # Bytes.


def _requests() -> Requests:
    return st.session_state.setdefault("requests", Requests())


def _keys() -> dict[str, Hashable]:
    """What this session last asked for in each slot."""
    return st.session_state.setdefault("job_keys", {})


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


def give_up(*slots: str) -> None:
    own = uploads.own()
    for slot in slots:
        key = _keys().pop(slot, None)
        if request := _requests().pop(slot, None):
            request.cancel()
        if (kept := own.jobs.get(key)) and kept.outcome is None:
            own.drop_job(key)
