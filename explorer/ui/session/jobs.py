"""A session's side of a job: asking for it once, and giving it up."""

from collections.abc import Callable, Hashable

import streamlit as st

from explorer import cache
from explorer.errors import InputError
from explorer.jobs.requests import Outcome, Request, Requests, enrol
from explorer.jobs.tasks import LANES
from explorer.jobs.worker import Task
from explorer.ui import internals


def _requests() -> Requests:
    return st.session_state.setdefault("requests", Requests())


def ask(slot: str, lane: str, key: Hashable, make_task: Callable[[], Task]) -> Request:
    """The session's request in `slot`. One for another key replaces it, and gives up its job."""
    requests = _requests()
    enrol(internals.session_id(), requests)
    give_up_unless(slot, key)
    if slot not in requests:
        request = Request(slot, key)
        if isinstance(known := cache.shared.get(key), Outcome):
            request.outcome = known
        else:
            try:
                request.ticket = LANES[lane].submit(key, make_task())
            except InputError as error:
                request.stopped = str(error)
        requests[slot] = request
    requests[slot].check()
    return requests[slot]


def give_up_unless(slot: str, key: Hashable) -> None:
    if slot in _requests() and _requests()[slot].key != key:
        give_up(slot)


def give_up(*slots: str) -> None:
    for slot in slots:
        if request := _requests().pop(slot, None):
            request.cancel()
