"""One run of a session's script: hearing the address, and drawing the page that it leads to."""

from functools import cache
from pathlib import Path

import streamlit as st

from explorer import locations
from explorer.ui import guide, live
from explorer.ui.drawing import figure, header, index, marking, page, reading
from explorer.ui.server import turns
from explorer.ui.session import address, forgetting, navigation
from explorer.views import spec
from explorer.visits import homework


def answer(asked_for: st.Page) -> None:
    forgetting.catch_up()
    has_arrived = address.enter(asked_for.url_path)
    guide.settle(has_arrived=has_arrived)
    is_open = asked_for.url_path == address.open_path()
    if not (is_open or has_arrived):
        navigation.switch()

    st.set_page_config(f"{asked_for.title} · Attention Explorer")
    st.html(_style(is_presenting=address.is_presenting()))
    figure.mirror_place(is_open=is_open)
    if not is_open:
        return  # The browser asks for the right page. A switch could overtake its next arrival.
    delay = turns.GIVING_WAY if asked_for.url_path == "text" else 0
    # A whole class waits for a live room's lecturer, who therefore goes first.
    with turns.pages.turn(delay=-turns.GIVING_WAY if live.is_leading() else delay):
        asked_for.run()


def draw_open_page() -> None:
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
def _style(*, is_presenting: bool) -> str:
    """On one line, since Streamlit goes through the lines at each run to find their indent."""
    sheets: list[str | Path] = ["app.css", "lesson.css", "room.css"]
    sheets += [locations.STATIC / "prose.css", locations.PACKAGE / "finder" / "finder.css"]
    if is_presenting:
        sheets.append("stage.css")
    rules = "".join((locations.STYLES / sheet).read_text(encoding="utf-8") for sheet in sheets)
    return f"<style>{' '.join(rules.split())}</style>"
