"""Taking files out of Streamlit's upload box, which would hold them for the whole session."""

from collections.abc import Callable

import streamlit as st

from explorer.ui import internals

Files = list[tuple[str, bytes]]


def draw(name: str, label: str, load: Callable[[Files], None], megabytes: int) -> None:
    """`load` is given the (name, content) of each file, and the box is then empty again."""
    turn = st.session_state.get(f"{name}-turn", 0)
    key = f"{name}-{turn}"

    def take() -> None:
        if files := internals.take_uploads(st.session_state[key]):
            # A fresh key empties the box, so that the next files replace these.
            st.session_state[f"{name}-turn"] = turn + 1
            load(files)

    st.file_uploader(
        label, accept_multiple_files=True, key=key, on_change=take, max_upload_size=megabytes
    )
