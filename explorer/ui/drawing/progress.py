"""How a job is getting on, with a way to cancel it."""

import math
import time
from collections.abc import Callable, Sequence

import streamlit as st

from explorer.jobs.requests import Request
from explorer.models.hub.files import DownloadProgress
from explorer.ui.drawing import words
from explorer.ui.server import turns
from explorer.ui.session import jobs

# Seconds between two looks at a job, by how far down the line it may be. A hundred visitors who
# all asked every moment would keep the server from doing anything else.
POLL_SECONDS = {2: 0.7, 15: 3.0, math.inf: 10.0}
WHILE_READING = 0.25  # It is soon over, and the visitor can do nothing until it is.


def watch(
    requests: Sequence[Request], doing: str, also_draw: Callable[[], None] = lambda: None
) -> None:
    """Show progress, or the reason for none, and rerun the page when the work has ended."""
    if stopped := [request for request in requests if request.stopped]:
        with st.container(horizontal=True, vertical_alignment="center"):
            words.message(stopped[0].stopped, is_problem=True)
            slots = [request.slot for request in stopped]
            st.button("Start again", f"again-{slots[0]}", on_click=jobs.give_up, args=slots)
        return

    pause = _pause_for(requests)
    sizes = _download_sizes(requests)  # `doing` gives them, once they are known.

    @st.fragment(run_every=pause)
    @turns.pages.turn(delay=turns.GIVING_WAY)
    def poll() -> None:
        going = [request.check() for request in requests]
        is_outdated = _pause_for(requests) < pause or _download_sizes(requests) != sizes
        if not any(going) or is_outdated:
            st.rerun()
        with st.container(horizontal=True, vertical_alignment="center"):
            _draw_status(requests, doing)
            if st.button("Cancel", f"cancel-{requests[0].slot}"):
                for request in requests:
                    request.cancel()
                st.rerun()
        also_draw()

    poll()


def _download_sizes(requests: Sequence[Request]) -> list[int]:
    latest = [report for request in requests for report in request.progress[-1:]]
    return [each.size for each in latest if isinstance(each, DownloadProgress) and each.size]


def _place_of(requests: Sequence[Request]) -> int:
    return min((request.place for request in requests if request.ticket), default=0)


def _pause_for(requests: Sequence[Request]) -> float:
    place = _place_of(requests)
    if not place and requests[0].slot.startswith("reading-"):
        return WHILE_READING
    return next(seconds for furthest, seconds in POLL_SECONDS.items() if place <= furthest)


def _draw_status(requests: Sequence[Request], doing: str) -> None:
    seconds = time.monotonic() - requests[0].asked
    place = _place_of(requests)
    latest = [(request.progress or [None])[-1] for request in requests]
    if place:
        words.message(f"{doing}: number {place} in line, {seconds:.0f} s so far.")
    elif any(latest):
        done = sum(report.done for report in latest if report) / len(latest)
        st.progress(done, f"{doing}: {done:.0%}")
    else:
        words.message(f"{doing}: {seconds:.0f} s so far.")
