"""“Your model”: the one decoder that a visitor has trained or uploaded."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from explorer.jobs.requests import Request

if TYPE_CHECKING:
    from explorer.models.decoder import Decoder
    from explorer.training.own_plan import TextSettings

# What it was made of: the visitor's own text, a text that is everyone's, or a zip.
Origin = Literal["upload", "example", "file"]


@dataclass(frozen=True)
class Training:
    """What /lab needs to show a model's run again."""

    source: str  # The text's id in the menu.
    settings: "TextSettings"
    rounds: int


@dataclass(frozen=True)
class OwnModel:
    key: str  # It holds a hash of the text or the zip, and every setting.
    decoder: "Decoder"
    origin: Origin
    about: str  # Such as "trained on alice.txt".
    text_digest: str = ""
    training: Training | None = None  # A zip has none.

    def may_replace(self, other: "OwnModel | None") -> bool:
        """Trying a sample must not cost a visitor the model of their own text, or their file."""
        return other is None or self.origin != "example" or other.origin == "example"


@dataclass(frozen=True)
class ComingModel:
    """A run whose result is to be the visitor's, on whichever page they then are."""

    request: Request
    origin: Origin
    about: str
    text_digest: str
    training: Training

    @property
    def model(self) -> OwnModel | None:
        if self.request.outcome is None:
            return None
        decoder = self.request.outcome.result.model
        key = str(self.request.key)
        return OwnModel(key, decoder, self.origin, self.about, self.text_digest, self.training)
