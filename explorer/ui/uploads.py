"""Taking files out of Streamlit's upload box, which would hold them for the whole session."""

from collections.abc import Callable

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

Files = list[tuple[str, bytes]]


def box(name: str, label: str, load: Callable[[Files], None], megabytes: int) -> None:
    """`load` is given the (name, content) of each file, and the box is then empty again."""
    key = f"{name}-{st.session_state.get(f'{name}-turn', 0)}"

    def take() -> None:
        # A rerun that was already on its way can call this again, for files that are gone.
        uploaded = [each for each in st.session_state[key] if isinstance(each, UploadedFile)]
        if not uploaded:
            return
        load([(file.name, file.getvalue()) for file in uploaded])
        # A fresh key empties the box, so that the next files replace these and do not join them.
        st.session_state[f"{name}-turn"] = int(key.rpartition("-")[2]) + 1
        for file in uploaded:
            if (context := get_script_run_ctx()) and hasattr(
                context.uploaded_file_mgr, "remove_file"
            ):
                context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)

    st.file_uploader(
        label, accept_multiple_files=True, key=key, on_change=take, max_upload_size=megabytes
    )
