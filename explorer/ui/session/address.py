"""Every control's value, as a parameter of its page's address.

The session holds the values, as text. They are read from the browser's address when a page is
entered, and the browser writes them back without adding to its history (`static/link.js`).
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


def enter(path: str) -> None:
    """On arrival, take the link's parameters; with none, the page is as the visitor left it."""
    if st.session_state.get("page") == path:
        return
    carried = {name: current().values.get(name) for name in EVERYWHERE}
    st.session_state["page"] = path
    current().change(carried)
    if st.query_params:
        current().replace(st.query_params.to_dict())


def is_presenting() -> bool:
    """A lesson, and a page in a frame, are on the stage until the visitor steps off it."""
    values = current().values
    usual = "1" if "lesson" in values or st.context.is_embedded else "0"
    return values.get("presenter", usual) == "1"
