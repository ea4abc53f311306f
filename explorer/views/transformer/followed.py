"""The token that is followed through a model, and the frames at which its pictures stand."""

from dataclasses import dataclass
from enum import IntEnum

from explorer import bundled
from explorer.attention.trace import Trace
from explorer.figures import safe
from explorer.models import probes
from explorer.models.interface import Model
from explorer.views.common.flow.steps import steps_of
from explorer.views.common.model_picker import PickedModel, pick_small_model
from explorer.views.common.passages import choose_text, read_passage
from explorer.views.page import Page
from explorer.views.transformer.analysis.journey import Sublayer
from explorer.views.transformer.experiments import SENTENCES

KINDS = {
    "decoder": "Continue a text",
    "encoder": "Fill a blank",
    "translator": "Translate",
}
LONGEST = 20  # Tokens.
FIRST_PART = 2  # Its frame, after the embedding and the position.
BEYOND_A_HEAD = ("x", "joined", "updated", "guess")


def head_steps(*, rotates: bool) -> list[int]:
    """The steps of the self-attention picture that an opened head shows: the last, then its own."""
    *steps, _whole = steps_of(rotates=rotates)
    own = [at for at, step in enumerate(steps) if step.equation.split()[-1] not in BEYOND_A_HEAD]
    return [len(steps), *own]


class Zoom(IntEnum):
    """The pictures of an enlarged layer, by how many frames into that layer each begins."""

    LAYER = 0
    HEAD = 1
    WEIGHT = HEAD + len(head_steps(rotates=False))
    LAYER_AGAIN = WEIGHT + 1
    MLP = WEIGHT + 2
    NEURON = WEIGHT + 3


@dataclass(frozen=True)
class Followed:
    """A model's ordinary pass over a text, and the token that the visitor follows."""

    name: str
    model: Model
    ids: list[int]
    trace: Trace
    token: int
    positions: str  # How the model is told them: "sinusoidal", "learned", "rotary" or "none".

    def first_frame(self, layer: int) -> int:
        """Each earlier layer has had a frame for each of its parts."""
        return FIRST_PART + layer * (3 if self.english else 2)

    def frame_of(self, layer: int, zoom: Zoom) -> int:
        """A head with rotary positions has one more frame, for turning its queries and keys."""
        if self.positions == "rotary" and zoom > Zoom.HEAD:
            return self.first_frame(layer) + zoom + 1
        return self.first_frame(layer) + zoom

    @property
    def tokens(self) -> list[str]:
        return safe.visible_all(self.trace.tokens)

    @property
    def before_guess(self) -> list[int]:
        return self.model.before_guess(self.trace, self.token)

    @property
    def english(self) -> list[str]:
        """Empty, but for a translator."""
        cross = self.trace.maps.get("cross")
        return safe.visible_all(cross.key_tokens) if cross else []

    def keys_of(self, part: Sublayer) -> list[str]:
        return self.english if part.kind == "cross" else self.tokens


def choose_model_and_text(page: Page) -> tuple[PickedModel, str]:
    """A typed sentence stays. Until one is typed, each kind of model has its own example."""
    options = {name: KINDS[family] for name, family in bundled.transformers().items()}
    picked = pick_small_model(page, options, "Task")
    return picked, choose_text(page, picked.example_or(SENTENCES[picked.model.family]))


def read_text(page: Page, picked: PickedModel, text: str) -> Followed:
    model = picked.model
    ids = read_passage(page, model, text, limit=LONGEST).ids
    trace = model.trace_ids(ids)
    tell_if_blank_is_missing(page, model, trace)
    asking = probes.asking_position(model, trace, earliest=4)
    token = page.index("token", "The chosen token", count=len(trace.tokens), default=asking)
    positions = picked.config.get("positions", "sinusoidal")
    return Followed(picked.name, model, ids, trace, token, positions)


def tell_if_blank_is_missing(page: Page, model: Model, trace: Trace) -> None:
    if model.family == "encoder" and not probes.blanks_in(trace):
        page.tell(
            "This model fills blanks, and the sentence has none. Type ___ in place of a word."
        )
