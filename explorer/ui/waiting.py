"""A session's side of a job: asking for it once, and showing how it is getting on."""

import time
from collections.abc import Callable, Hashable, Sequence

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from explorer.errors import InputError
from explorer.ui import cache, parts
from explorer.jobs.requests import Outcome, Request, Requests, enrol
from explorer.jobs.tasks import LANES
from explorer.jobs.worker import Task

POLL_SECONDS = 0.7


def ask(slot: str, lane: str, key: Hashable, make_task: Callable[[], Task]) -> Request:
    """The session's request in `slot`. One for another key replaces it, and gives up its job."""
    requests: Requests = st.session_state.setdefault("requests", Requests())
    if context := get_script_run_ctx():
        enrol(context.session_id, requests)
    if slot not in requests or requests[slot].key != key:
        drop(slot)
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


def drop(*slots: str) -> None:
    for slot in slots:
        if request := st.session_state.get("requests", {}).pop(slot, None):
            request.cancel()


def watch(
    requests: Sequence[Request], doing: str, also_draw: Callable[[], None] = lambda: None
) -> None:
    """Show progress, or the reason for none, and rerun the page when the work has ended."""
    if reason := next((request.stopped for request in requests if request.stopped), None):
        with st.container(horizontal=True, vertical_alignment="center"):
            parts.message(reason, "problem")
            failed = [request.slot for request in requests if request.stopped]
            st.button("Start again", on_click=drop, args=failed)
        return

    @st.fragment(run_every=POLL_SECONDS)
    def poll() -> None:
        going = [request.check() for request in requests]
        if not any(going):
            st.rerun()
        with st.container(horizontal=True, vertical_alignment="center"):
            _status(requests, doing)
            if st.button("Cancel"):
                for request in requests:
                    request.cancel()
                st.rerun()
        also_draw()

    poll()


def _status(requests: Sequence[Request], doing: str) -> None:
    tickets = [request.ticket for request in requests if request.ticket]
    seconds = time.monotonic() - requests[0].asked
    latest = [(request.progress or [None])[-1] for request in requests]
    if place := min(ticket.place for ticket in tickets):
        parts.message(f"{doing}: number {place} in line, {seconds:.0f} s so far.")
    elif any(latest):
        done = sum(report.done for report in latest if report) / len(latest)
        st.progress(done, f"{doing}: {done:.0%}")
    else:
        parts.message(f"{doing}: {seconds:.0f} s so far.")
