"""Leaving a shared computer with nothing of one's own on it.

The server notes the time. Each of the browser's sessions clears itself when it sees a later time
than it knew, and so does the browser (`static/forgetting.js`), which holds the report.
"""

import time

import streamlit as st

from explorer import cache
from explorer.room import hall
from explorer.ui.session import address, jobs, student, uploads

TYPED_IN = ("pasted", "find", "guess")  # The boxes that are no parameter of an address.


def forget_everything() -> None:
    """Uploads, models, the report, guesses, scores and typed values, in all of this browser's tabs.

    Call it from a widget's callback, and only once the visitor has confirmed it.
    """
    uploads.own().forget()
    cache.shared.forget_asked_by(uploads.own().token)
    if room := hall.owned_by(uploads.own().token):
        room.forget()
    own = student.current()
    own.marks.clear()
    own.forgotten_at = time.time()
    catch_up()


def catch_up() -> None:
    """Clear this session, if everything has been forgotten since its last run."""
    latest = student.current().forgotten_at
    if st.session_state.setdefault("forgotten_at", latest) == latest:
        return
    uploads.dismiss_missing_text()
    address.visit().forget()
    jobs.give_up_all()
    st.session_state.update(dict.fromkeys(TYPED_IN, ""))
    st.session_state["forgotten_at"] = latest
