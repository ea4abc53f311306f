"""Going from page to page."""

from collections.abc import Mapping

import streamlit as st


def go(path: str) -> None:
    st.switch_page(st.session_state["pages"][path])


def link(path: str, label: str, parameters: Mapping[str, str] | None = None) -> None:
    st.page_link(st.session_state["pages"][path], label=label, query_params=parameters or None)


def title_of(path: str) -> str:
    return st.session_state["pages"][path].title
