"""What surrounds every page: the menu, the style, and a lesson's bar."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import streamlit as st

from explorer import locations
from explorer.ui.server import turns


@dataclass(frozen=True)
class Entry:
    """A page in the menu. It names its file in `pages/`, which is read when it is first opened."""

    path: str
    title: str
    icon: str  # A Material icon's name.


def run(sections: Mapping[str, Sequence[Entry]]) -> None:
    # Before the navigation, which would fetch its page's icon from Google to serve as the tab's.
    icon = _read("icon.svg")
    st.set_page_config(page_icon=icon, layout="wide")
    page = _navigate(sections)

    # Imported here so that the server is listening, and the browser loading, in the meantime.
    from explorer.ui import guide, live
    from explorer.ui.drawing import figure
    from explorer.ui.session import address, forgetting, navigation

    forgetting.catch_up()
    has_arrived = address.enter(page.url_path)
    guide.settle(has_arrived=has_arrived)
    is_open = page.url_path == address.open_path()
    if not (is_open or has_arrived):
        navigation.switch()

    st.set_page_config(f"{page.title} · Attention Explorer")
    st.logo(icon, size="large")
    sheets: list[str | Path] = ["app.css", "lesson.css", "room.css"]
    sheets += [locations.STATIC / "prose.css", locations.PACKAGE / "finder" / "finder.css"]
    if address.is_presenting():
        sheets.append("stage.css")
    st.html(f"<style>{''.join(map(_read, sheets))}</style>")
    figure.mirror_place(is_open=is_open)
    if not is_open:
        return  # The browser asks for the right page. A switch could overtake its next arrival.
    delay = turns.GIVING_WAY if page.url_path == "text" else 0
    # A whole class waits for a live room's lecturer, who therefore goes first.
    with turns.pages.turn(delay=-turns.GIVING_WAY if live.is_leading() else delay):
        page.run()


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
    from explorer.ui import guide, live
    from explorer.ui.drawing import header, index, marking, page, reading
    from explorer.ui.session import address
    from explorer.views import spec
    from explorer.visits import homework

    with st.container():
        reading.draw()
        live.catch_up()
        guidance = guide.draw()
        has_view = not guidance.instead and address.open_path() in spec.paths()
        live.show_guidance(guidance, has_view=has_view)
        live.draw_way_back()
    if guidance.instead or homework.hides_page(address.visit()):
        header.draw_corner()
    elif address.open_path() == spec.INDEX:
        index.draw()
    elif address.open_path() == spec.MARKS:
        marking.draw()
    else:
        page.draw(spec.load(address.open_path()), with_lede=not guidance.words)


@cache
def _read(file: str | Path) -> str:
    return (locations.STYLES / file).read_text(encoding="utf-8")
