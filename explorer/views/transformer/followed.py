"""What "Follow a token" and "Zoom in" share: the model, the text, and the picture of both."""

from dataclasses import dataclass
from enum import IntEnum

from explorer import bundled
from explorer.attention.trace import Trace
from explorer.figures import safe
from explorer.models import probes
from explorer.models.interface import Model
from explorer.views.common.model_picker import PickedModel, pick_small_model
from explorer.views.common.passages import choose_text, read_passage
from explorer.views.page import Page
from explorer.views.self_attention.flow import STEPS
from explorer.views.transformer.analysis.journey import Journey, Part, best_guesses
from explorer.views.transformer.experiments import SENTENCES
from explorer.views.transformer.panels.model_parts import ModelColumn, WholeModel

KINDS = {
    "decoder": "Continue a text",
    "encoder": "Fill a blank",
    "translator": "Translate",
}
LONGEST = 20  # Tokens.
# Which steps of the self-attention picture an opened head shows: the overview, and then its own.
MADE_BY_A_HEAD = ("q", "k", "v", "scores", "scaled", "masked", "weights", "output")
HEAD_STEPS = [
    *(at for at, step in enumerate(STEPS) if step.scene == "whole"),
    *(
        at
        for at, step in enumerate(STEPS)
        if step.scene == "equation" and step.equation.split()[-1] in MADE_BY_A_HEAD
    ),
]


class Zoom(IntEnum):
    """The frame of "Zoom in" at which each picture begins."""

    MODEL = 0
    LAYER = 1
    HEAD = 2
    WEIGHT = HEAD + len(HEAD_STEPS)
    LAYER_AGAIN = WEIGHT + 1
    MLP = WEIGHT + 2
    NEURON = WEIGHT + 3


OPENED_BY = {"attention": Zoom.HEAD, "cross": Zoom.LAYER, "mlp": Zoom.MLP}


@dataclass(frozen=True)
class Followed:
    """A model's ordinary pass over a text, and the token that the visitor follows."""

    name: str
    model: Model
    ids: list[int]
    trace: Trace
    token: int
    positions: str  # How the model is told them: "sinusoidal", "learned", "rotary" or "none".

    def frame_of(self, zoom: Zoom) -> int:
        """A head with rotary positions is opened in one frame, and not multiplied out."""
        if self.positions == "rotary" and zoom > Zoom.HEAD:
            return zoom - len(HEAD_STEPS) + 1
        return int(zoom)

    @property
    def layers(self) -> int:
        return len(self.trace.residual) - 1

    @property
    def tokens(self) -> list[str]:
        return safe.visible_all(self.trace.tokens)

    @property
    def english(self) -> list[str]:
        """Empty, but for a translator."""
        cross = self.trace.maps.get("cross")
        return safe.visible_all(cross.key_tokens) if cross else []

    def keys_of(self, part: Part) -> list[str]:
        return self.english if part.kind == "cross" else self.tokens


def choose_model_and_text(page: Page) -> tuple[PickedModel, str]:
    """A typed sentence stays. Until one is typed, each kind of model has its own example."""
    options = {name: KINDS[family] for name, family in bundled.transformers().items()}
    picked = pick_small_model(page, options, "Task")
    return picked, choose_text(page, SENTENCES[picked.model.family])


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


def draw_model(followed: Followed, journey: Journey) -> WholeModel:
    parts = [
        ModelColumn(
            part.kind,
            part.layer,
            part.shares,
            is_cut=not part.has_residual,
            opens={
                "view": "zoom",
                "layer": part.layer,
                "step": followed.frame_of(OPENED_BY[part.kind]),
            },
        )
        for part in journey.parts
    ]
    guesses = best_guesses(followed.model, journey.streams[-1])
    return WholeModel(
        followed.tokens,
        followed.english,
        columns=[ModelColumn("embedding"), ModelColumn("position"), *parts, ModelColumn("guess")],
        guesses=[(safe.visible(token), share) for token, share in guesses],
        chosen=followed.token,
        layer_step=int(Zoom.LAYER),
        width=52,
    )
