"""The top of a page: its title, its tabs, its sentence, and the buttons in the corner."""

import streamlit as st

from explorer.finder.listing import SEARCH_BOX
from explorer.ui import host_parts, live
from explorer.ui.drawing import controls, figure, words
from explorer.ui.server.finding import app_index
from explorer.ui.session import address
from explorer.ui.session.binding import bind
from explorer.views.spec import PageSpec, View
from explorer.visits.answer import Answer
from explorer.visits.wording import lede_of


def draw(spec: PageSpec, open_view: View, *, with_lede: bool, with_tabs: bool = True) -> None:
    with st.container(key="header", gap=None):
        with st.container(key="title-row", horizontal=True, vertical_alignment="center"):
            st.title(spec.heading or spec.title, anchor=False, width="content")
            if with_tabs and len(spec.views) > 1:
                _draw_tabs(spec, open_view)
            if with_tabs and spec.beside_heading and not address.is_presenting():
                host_parts.draw(spec.beside_heading)
        if with_lede:
            words.write(lede_of(address.open_path()))


def _draw_tabs(spec: PageSpec, open_view: View) -> None:
    """The tabs hold nothing, since only the open view is computed. It is drawn below them."""
    in_sight, others = spec.tabs_beside(open_view)
    ids = {view.label: view.id for view in spec.views}
    here = address.current()

    def open_chosen(label: str) -> None:
        here.open_tab(spec, ids[label])

    bound = bind(f"tabs-{address.open_path()}-{in_sight[-1].id}", open_view.label, open_chosen)
    st.session_state[bound["key"]] = open_view.label
    st.tabs([view.label for view in in_sight], **bound)
    if others:
        st.menu_button(
            "Other views",
            [view.label for view in others],
            key="other-views",
            on_click=lambda: open_chosen(st.session_state["other-views"]),
            type="tertiary",
        )


def draw_corner(answer: Answer | None = None, saved_as: str = "") -> None:
    """`styles/app.css` lifts it into the menu bar. Without an answer, there is nothing to save."""
    with st.container(key="corner", horizontal=True, vertical_alignment="center", wrap=False):
        st.html(SEARCH_BOX.markup, width="content")
        live.draw_corner()
        controls.draw_presenter_switch()
        if st.button("Glossary", key="glossary", type="tertiary"):
            _show_glossary()
        with st.container(key="address", width="content"):
            figure.mirror_address(answer, saved_as)


@st.dialog("Glossary", width="medium")
def _show_glossary() -> None:
    words.write(app_index().glossary)
