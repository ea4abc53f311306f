"""Each page's opening example and its "Try this" buttons.

An experiment is an address and a claim. `tests/ui/claims/` checks every claim against
the shipped weights.
"""

from dataclasses import dataclass

from explorer.ui import bundled


@dataclass(frozen=True)
class Experiment:
    label: str
    claim: str
    settings: dict[str, str]
    head: str | None = None  # A kind of head, to be looked up in the model's card.

    def address(self) -> dict[str, str]:
        if self.head is None:
            return self.settings
        layer, head = bundled.known_head("tiny-gpt", self.head)
        return {**self.settings, "layer": str(layer), "head": str(head)}
