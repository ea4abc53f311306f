"""Every control's value, as a parameter of its page's address.

The session holds the values, as text. The browser hands it a whole address on each *arrival*: by a
link, a reload, Back or Forward. Between arrivals it mirrors the session (`static/history.js`).
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import streamlit as st

from explorer.views.layout import Changes
from explorer.views.params import EVERYWHERE


@dataclass
class Address:
    """One page's parameters in one session."""

    values: dict[str, str] = field(default_factory=dict)
    # Figures step without telling Python. A changed stamp tells them that Python has since set
    # the parameter, and that its value wins.
    stamps: dict[str, int] = field(default_factory=dict)
    resets: int = 0
    left_in_tabs: dict[str, Changes] = field(default_factory=dict)
    before_experiment: Mapping[str, str] | None = None  # Only if it was on another text.
    linked: Mapping[str, str] = field(default_factory=dict)  # As the last arrival gave them.

    @property
    def for_view(self) -> dict[str, str]:
        return {name: text for name, text in self.values.items() if name not in EVERYWHERE}

    def write(self, name: str, text: str | None, *, stamp: bool = True) -> None:
        if text is None:
            self.values.pop(name, None)
        else:
            self.values[name] = text
        if stamp:
            self.stamps[name] = self.stamps.get(name, 0) + 1

    def change(self, changes: Changes) -> None:
        for name, text in changes.items():
            self.write(name, text)

    def replace(self, values: Mapping[str, str]) -> None:
        kept = {name: self.values[name] for name in EVERYWHERE if name in self.values}
        self.values = {**kept, **values}
        self.resets += 1
        self.before_experiment = None
        self.linked = {}

    def change_tab(self, old: str, new: str, own_to_each: Sequence[str]) -> None:
        """Parameters that mean something else in each tab wait for the visitor to come back."""
        self.left_in_tabs[old] = {name: self.values.get(name) for name in own_to_each}
        self.change(self.left_in_tabs.get(new, dict.fromkeys(own_to_each)))

    def stamp_of(self, name: str) -> str:
        return f"{self.resets}.{self.stamps.get(name, 0)}"


def open_path() -> str:
    return st.session_state.get("page", "")


def of_page(path: str) -> Address:
    return st.session_state.setdefault("addresses", {}).setdefault(path, Address())


def current() -> Address:
    return of_page(open_path())


def turn_to(path: str) -> None:
    """Open a page as the visitor left it."""
    carried = {name: current().values.get(name) for name in EVERYWHERE}
    st.session_state["page"] = path
    current().change(carried)


def last_arrival() -> str:
    return st.session_state.get("arrival", "")


def enter(path: str) -> bool:
    """Hear which page the browser asks for. Returns whether it has arrived with a whole address.

    Streamlit repeats some earlier query with every message, so only a new `arrival` counts. The
    menu sends none. Any other message that names another page was sent before we left that page.
    """
    query = st.query_params.to_dict()
    is_from_menu = not query and path != st.session_state.get("asked_for")
    st.session_state["asked_for"] = path
    arrival = query.pop("arrival", last_arrival())
    if st.session_state.get("page") is None or arrival != last_arrival():
        st.session_state.update(page=path, arrival=arrival)
        current().change(dict.fromkeys(EVERYWHERE))
        current().replace(query)
        current().linked = query
        return True
    if is_from_menu:
        turn_to(path)
    return False


def is_presenting() -> bool:
    """A lesson, and a page in a frame, are on the stage until the visitor steps off it."""
    values = current().values
    usual = "1" if "lesson" in values or st.context.is_embedded else "0"
    return values.get("presenter", usual) == "1"
