"""What surrounds every page: navigation, style, the address, and a home for refusals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import streamlit as st

from explorer import locations
from explorer.errors import InputError


@dataclass(frozen=True)
class Entry:
    path: str
    file: str
    title: str
    icon: str


def run(sections: Mapping[str, Sequence[Entry]]) -> None:
    # Imported here so that the server is listening, and the browser loading, in the meantime.
    from explorer.ui import address, guide, parts, sheet
    from explorer.ui.figures import envelope

    # Before the navigation, which would fetch its page's icon from Google to serve as the tab's.
    icon = (locations.STATIC / "icon.svg").read_text(encoding="utf-8")
    st.set_page_config(page_icon=icon, layout="wide")
    pages = st.session_state.get("pages") or {
        entry.path: st.Page(
            locations.PAGES / entry.file,
            title=entry.title,
            icon=f":material/{entry.icon}:",
            url_path=entry.path or None,
            default=not entry.path,
        )
        for entries in sections.values()
        for entry in entries
    }
    st.session_state["pages"] = pages
    menu = {name: [pages[each.path] for each in entries] for name, entries in sections.items()}
    page = st.navigation(menu, position="top")
    address.enter(page.url_path)

    st.set_page_config(f"{page.title} · Attention Explorer")
    st.logo(icon, size="large")
    st.html(locations.STATIC / "app.css")
    st.html(locations.STATIC / "prose.css")
    if address.PRESENTER.get():
        st.html(locations.STATIC / "presenter.css")

    sheet.begin(page.title)
    try:
        if guide.show():
            page.run()
    except InputError as error:
        parts.message(str(error), "problem")
    with sheet.current().corner or st.container():
        envelope.mirror_address()


def link(path: str, label: str | None = None, **parameters: str) -> None:
    st.page_link(st.session_state["pages"][path], label=label, query_params=parameters or None)


def go(path: str) -> None:
    st.switch_page(st.session_state["pages"][path])
