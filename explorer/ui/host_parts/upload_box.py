"""Taking files out of Streamlit's upload box, which would hold them for the whole session."""

from collections.abc import Callable

import streamlit as st

from explorer.jobs.tasks import Files
from explorer.ui import internals


def draw(name: str, label: str, load: Callable[[Files], None], megabytes: int) -> None:
    """`load` is given the (name, content) of each file, and the box is then empty again."""
    turn = st.session_state.get(f"{name}-turn", 0)
    key = f"{name}-{turn}"

    def take() -> None:
        if files := internals.take_uploads(st.session_state[key]):
            load(files)  # First, since another click can end this run at any use of the session.
            # A fresh key empties the box, so that the next files replace these.
            st.session_state[f"{name}-turn"] = turn + 1

    st.file_uploader(
        label, accept_multiple_files=True, key=key, on_change=take, max_upload_size=megabytes
    )
