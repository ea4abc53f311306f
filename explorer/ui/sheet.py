"""What one run of a page has drawn, and with what: the makings of a saved figure's caption."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator


@dataclass
class Sheet:
    title: str = ""
    view: str = ""  # The open tab.
    asking: bool = False  # Whether a lesson's question stands in for the page.
    corner: DeltaGenerator | None = None  # Where the Save button goes.
    top: DeltaGenerator | None = None  # For a warning that must be seen before the picture.
    above: float = 0.0  # The rem that a lesson's bar takes from the first screen.
    models: dict[str, None] = field(default_factory=dict)
    text: str = "the page's own example"
    settings: dict[str, str] = field(default_factory=dict)
    charts: dict[str, list[list[list[Any]]]] = field(default_factory=dict)  # Tables, by name.

    def credit(self, model: str) -> None:
        self.models[model] = None

    @property
    def caption(self) -> str:
        models = ", ".join(self.models) or "none"
        seed = self.settings.get("seed", "0")
        return (
            f"Attention Explorer, {self.title}. Model: {models}. Text: {self.text}. Seed: {seed}."
        )


def begin(title: str) -> None:
    st.session_state["sheet"] = Sheet(title)


def current() -> Sheet:
    return st.session_state.setdefault("sheet", Sheet())
