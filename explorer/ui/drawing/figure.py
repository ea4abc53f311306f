"""Sending a figure to the browser, hearing what was chosen there, and mirroring the address."""

from collections.abc import Callable
from functools import cache

import streamlit as st

from explorer import locations
from explorer.figures import packing, saved
from explorer.ui import internals
from explorer.ui.host import Answer
from explorer.ui.server.routes import static_path
from explorer.ui.session import address, student, uploads
from explorer.views.params import LONGEST_TEXT
from explorer.views.spec import View, messages_in, notes_in

LONGEST_IN_CAPTION = 100


def draw(answer: Answer, view: View) -> None:
    """`styles/app.css` keeps the room for it until the browser has drawn it."""
    if answer.picture is None:
        return
    here = address.current()
    names = answer.picture.params
    if st.session_state.pop("figure_spoke", False):
        # Such as a token that the edited text no longer has. The browser must let go of it.
        here.change({name: None for name in names if name in answer.rejected})
    values = {name: answer.settings.get(name, here.values.get(name, "")) for name in names}
    key = f"figure-{address.open_path()}-{view.id}"

    def store() -> None:
        chosen = st.session_state[key].get("chosen")
        st.session_state["figure_spoke"] = True
        for name in names if isinstance(chosen, dict) else ():
            if isinstance(value := chosen.get(name), str):
                here.write(name, value[:LONGEST_TEXT], stamp=False)

    data = packing.addressed(
        answer.picture.envelope,
        drawing="board",
        page=address.open_path(),
        params={name: [value, here.stamp_of(name)] for name, value in values.items()},
        follow=bool(st.session_state.get("maths")),  # Its formulas need to hear of every step.
        presenter=address.is_presenting(),
    )
    _mount(key, data, store)


def mirror_address(answer: Answer | None = None, title: str = "") -> None:
    """Keep the browser's address equal to the controls. With an answer, offer Save as well."""
    here = address.current()
    contents = {
        "values": {name: text for name, text in here.values.items() if len(text) <= LONGEST_TEXT},
        "stamps": here.stamps,
        "resets": here.resets,
        "session": internals.session_id(),
        "forgottenAt": student.current().forgotten_at,
        "hasText": uploads.text() is not None,
        "figure": _words_of(answer, title) if answer else None,
        "guess": st.session_state.pop("guess_for_report", None),
    }
    data = packing.addressed(
        packing.envelope(contents, arrays={}),
        drawing="address",
        page=address.open_path(),
        params={},
        presenter=address.is_presenting(),
    )
    _mount(f"address-{address.open_path()}", data, lambda: None)


def _words_of(answer: Answer, title: str) -> dict[str, object]:
    """What a saved file or a report says around the picture."""
    return {
        "title": title,
        "caption": answer.caption,
        "settings": {name: text[:LONGEST_IN_CAPTION] for name, text in answer.settings.items()},
        **saved.words_around(messages_in(answer.layout), notes_in(answer.layout), answer.formula),
    }


def _mount(key: str, data: bytes, store: Callable[[], None]) -> None:
    component = st.components.v2.component("attention_explorer_figure", js=_stub(), css=_style())
    component(key=key, data=data, on_chosen_change=store)


def _stub() -> str:
    """Inline component code cannot import its siblings, so it only fetches the real module."""
    return f"""
    export default async function (component) {{
      const {{ mount }} = await import(new URL("{static_path()}/mount.js", document.baseURI));
      return mount(component);
    }}
    """


@cache
def _style() -> str:
    sheets = (locations.STATIC / name for name in ("figure.css", "board.css", "prose.css"))
    return "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
