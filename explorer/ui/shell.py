"""What surrounds every page: the menu and the logo."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import streamlit as st

from explorer import locations


@dataclass(frozen=True)
class Entry:
    """A page in the menu. It names its file in `pages/`, which is read when it is first opened."""

    path: str
    title: str
    icon: str  # A Material icon's name.


def run(sections: Mapping[str, Sequence[Entry]]) -> None:
    # Before the navigation, which would fetch its page's icon from Google to serve as the tab's.
    icon = _icon()
    st.set_page_config(page_icon=icon, layout="wide")
    page = _navigate(sections)
    st.logo(icon, size="large")
    # Imported here so that the server is listening, and the browser loading, in the meantime.
    from explorer.ui.run import answer

    answer(page)


def _navigate(sections: Mapping[str, Sequence[Entry]]) -> st.Page:
    if "pages" not in st.session_state:
        st.session_state["pages"] = {
            entry.path: st.Page(
                _draw_open_page,
                title=entry.title,
                icon=f":material/{entry.icon}:",
                url_path=entry.path or "home",
                default=not entry.path,
            )
            for entries in sections.values()
            for entry in entries
        }
    pages = st.session_state["pages"]
    menu = {name: [pages[each.path] for each in entries] for name, entries in sections.items()}
    return st.navigation(menu, position="top")


def _draw_open_page() -> None:
    from explorer.ui.run import draw_open_page

    draw_open_page()


@cache
def _icon() -> str:
    return (locations.STYLES / "icon.svg").read_text(encoding="utf-8")
