"""Every control's value, as a parameter of its page's address."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from explorer.views.layout import Changes
from explorer.views.params import EVERYWHERE
from explorer.views.spec import PageSpec


@dataclass
class Address:
    """One page's parameters during one visit."""

    values: dict[str, str] = field(default_factory=dict)
    # Figures step without telling Python. A changed stamp tells them that Python has since set
    # the parameter, and that its value wins.
    stamps: dict[str, int] = field(default_factory=dict)
    resets: int = 0
    left_in_tabs: dict[str, Changes] = field(default_factory=dict)
    before_experiment: Mapping[str, str] | None = None  # Only if it was on another text.
    pins: dict[str, Any] = field(default_factory=dict)  # What `pins.py` remembers.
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

    def open_tab(self, page: PageSpec, view: str) -> None:
        """Parameters that mean something else in each tab wait for the visitor to come back."""
        left = page.view_at(self.values).id
        self.left_in_tabs[left] = {name: self.values.get(name) for name in page.tab_resets}
        self.change(self.left_in_tabs.get(view, dict.fromkeys(page.tab_resets)))
        self.write(page.tab_name, view)

    def stamp_of(self, name: str) -> str:
        return f"{self.resets}.{self.stamps.get(name, 0)}"
