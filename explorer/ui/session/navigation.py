"""Going from page to page."""

from collections.abc import Mapping

import streamlit as st

from explorer.ui.session import address


def go(path: str) -> None:
    address.visit().turn_to(path)
    switch()


def switch() -> None:
    """Have Streamlit open the page that the session is on."""
    st.switch_page(st.session_state["pages"][address.open_path()])


def link(path: str, label: str, parameters: Mapping[str, str] | None = None) -> None:
    st.page_link(st.session_state["pages"][path], label=label, query_params=parameters or None)
