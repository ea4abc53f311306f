"""The synthetic recall task: one example put to four models, and their recorded accuracy."""

from dataclasses import dataclass

import numpy as np
from jaxtyping import Float

from explorer import bundled
from explorer.attention.reach import KINDS
from explorer.attention.trace import Trace
from explorer.models.long.decoder import LongDecoder
from explorer.text import recall
from explorer.training.recall import encode

MODELS = {kind: f"recall-{kind}" for kind in KINDS if kind != "full"}
LONGEST = 240  # The distance, in tokens, from the fact to the question.
SURE = 0.5  # A model is sure of an answer to which it gives more than this.
USUAL_BEFORE = 6
USUAL_PLACE = recall.PLACES[0]
USUAL_SEED = 1


@dataclass(frozen=True)
class Answer:
    word: str  # The likeliest.
    chance: float  # Of the right one.
    # The top layer's largest weight, in any head, from the question mark. NaN where it cannot see.
    looks: Float[np.ndarray, " word"]

    @property
    def is_sure(self) -> bool:
        return self.chance > SURE


@dataclass(frozen=True)
class Trial:
    example: recall.Example
    answers: dict[str, Answer]  # By the kind of model.
    # The largest weight that any state vector gave each word. NaN in the question's own block.
    taken_in: Float[np.ndarray, " word"]

    @property
    def sure(self) -> list[str]:
        return [kind for kind, answer in self.answers.items() if answer.is_sure]


def run_trial(
    distance: int, *, before: int = USUAL_BEFORE, place: str = USUAL_PLACE, seed: int = USUAL_SEED
) -> Trial:
    """Each model reads the same story, and says where the key is."""
    example = recall.example(before, distance, np.random.default_rng(seed), place=place)
    recurrent = _open("recurrent")
    ids = encode(recurrent.tokenizer, [example])[0].tolist()  # The four share one vocabulary.
    right = ids[1 + example.fact]
    answers = {kind: ask(_open(kind), ids, right) for kind in MODELS}
    return Trial(example, answers, taken_in_by_state(recurrent, ids))


def ask(model: LongDecoder, ids: list[int], right: int) -> Answer:
    trace = model.trace_ids(ids)
    chances = model.log_probabilities(trace, -1).exp()
    word = model.label(int(chances.argmax())).strip()
    return Answer(word, float(chances[right]), _last_tokens_looks(trace)[1:])


def _last_tokens_looks(trace: Trace) -> Float[np.ndarray, " position"]:
    """Through the window or the memory, whichever gives more."""
    rows = []
    for name, attention in trace.maps.items():
        if name != "state":
            strongest = attention.weights[-1, :, -1].max(axis=0)
            rows.append(np.where(np.isfinite(attention.mask[-1]), strongest, np.nan))
    return np.fmax.reduce(rows)


def taken_in_by_state(model: LongDecoder, ids: list[int]) -> Float[np.ndarray, " word"]:
    """The last block is left out, since the question reads the state from before it."""
    weights = np.full(len(ids), np.nan)
    size = model.network.config.window
    for block, step in enumerate(model.read(ids).steps[:-1]):
        strongest = step.state_to_tokens.weights[0].amax(dim=(0, 1))
        weights[block * size : (block + 1) * size] = strongest.numpy()
    return weights[1:]


def recorded_accuracy(kind: str) -> dict[int, float]:
    """The share of right answers at each distance, as it was measured after training."""
    scores = bundled.card(MODELS[kind]).scores
    return {int(name.removeprefix("accuracy_at_")): share for name, share in scores.items()}


def _open(kind: str) -> LongDecoder:
    model = bundled.model(MODELS[kind])
    assert isinstance(model, LongDecoder)
    return model
