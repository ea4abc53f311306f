"""The synthetic recall task: one example put to four models, and their recorded accuracy."""

import math
from dataclasses import dataclass

import numpy as np

from explorer import bundled
from explorer.analysis.long_reach import Routes, find_routes
from explorer.attention.reach import KINDS
from explorer.attention.trace import Trace
from explorer.models.long.decoder import LongDecoder
from explorer.shapes import Float
from explorer.text import recall
from explorer.training.recall_scores import encode

MODELS = {kind: f"recall-{kind}" for kind in KINDS if kind != "full"}
LONGEST = 240  # The distance, in tokens, from the fact to the question.
SURE = 0.5  # A model is sure of an answer to which it gives more than this.
USUAL_BEFORE = 6
USUAL_PLACE = recall.PLACES[0]
USUAL_SEED = 1


@dataclass(frozen=True)
class Recalled:
    word: str  # The likeliest.
    chance: float  # Of the right one.
    # The top layer's largest weight, in any head, from the question mark. NaN where it cannot see.
    looks: Float[np.ndarray, " word"]
    # The largest weight, in any head of the layer below, from each word to the answer in the fact.
    looks_below: Float[np.ndarray, " word"]
    routes: Routes  # To the question mark, from the start token and each word.
    can_reach: bool  # Whether any path through the layers leads from the fact to the question.

    @property
    def most_looked_at(self) -> int:
        return int(np.nanargmax(self.looks))

    @property
    def is_sure(self) -> bool:
        return self.chance > SURE


@dataclass(frozen=True)
class RecallTrial:
    example: recall.Example
    answers: dict[str, Recalled]  # By the kind of model.
    # The largest weight that any state vector gave each word. NaN in the question's own block.
    taken_in: Float[np.ndarray, " word"]
    chance_when_wiped: float  # The recurrent model's, if its state is wiped before the question.

    @property
    def sure(self) -> list[str]:
        return [kind for kind, answer in self.answers.items() if answer.is_sure]


def run_trial(
    distance: int, *, before: int = USUAL_BEFORE, place: str = USUAL_PLACE, seed: int = USUAL_SEED
) -> RecallTrial:
    """Each model reads the same story, and says where the key is."""
    example = recall.example(before, distance, np.random.default_rng(seed), place=place)
    recurrent = _open("recurrent")
    ids = encode(recurrent.tokenizer, [example])[0].tolist()  # The four share one vocabulary.
    fact = 1 + example.fact  # After the start token.
    return RecallTrial(
        example,
        answers={kind: ask(_open(kind), ids, fact) for kind in MODELS},
        taken_in=taken_in_by_state(recurrent, ids),
        chance_when_wiped=chance_when_wiped(recurrent, ids, fact),
    )


def ask(model: LongDecoder, ids: list[int], fact: int) -> Recalled:
    """The last token is the question mark, and the right answer is the token at `fact`."""
    trace = model.trace_ids(ids)
    chances = np.exp(model.log_probabilities(trace, -1))
    config = model.config
    routes = find_routes(
        config.kind, len(ids), config.window, config.layers, len(ids) - 1, memory=config.memory
    )
    return Recalled(
        word=model.label(int(chances.argmax())).strip(),
        chance=float(chances[ids[fact]]),
        looks=_last_tokens_looks(trace)[1:],
        looks_below=trace.maps["self"].weights[-2, :, 1:, fact].max(axis=0),
        routes=routes,
        can_reach=bool(np.isfinite(routes.hops[fact])),
    )


def _last_tokens_looks(trace: Trace) -> Float[np.ndarray, " position"]:
    """A token can be in both the window and the memory, and then a head's two weights add up."""
    maps = [attention for name, attention in trace.maps.items() if name != "state"]
    weights = np.sum([attention.weights[-1, :, -1] for attention in maps], axis=0)
    seen = np.any([np.isfinite(attention.mask[-1]) for attention in maps], axis=0)
    return np.where(seen, weights.max(axis=0), np.nan)


def chance_when_wiped(model: LongDecoder, ids: list[int], fact: int) -> float:
    """Weights only hint at what a model uses. Taking the state away shows whether it is needed."""
    questions_block = (len(ids) - 1) // model.config.window
    losses = model.read([*ids, ids[fact]], wipe=questions_block).losses
    return math.exp(-losses[-1])


def taken_in_by_state(model: LongDecoder, ids: list[int]) -> Float[np.ndarray, " word"]:
    """The last block is left out, since the question reads the state from before it."""
    weights = np.full(len(ids), np.nan)
    size = model.config.window
    for block, step in enumerate(model.read(ids).steps[:-1]):
        strongest = step.state_to_tokens.weights.max(axis=(0, 1))
        weights[block * size : (block + 1) * size] = strongest
    return weights[1:]


def recorded_accuracy(kind: str) -> dict[int, float]:
    """The share of right answers at each distance, as it was measured after training."""
    scores = bundled.card(MODELS[kind]).scores
    return {int(name.removeprefix("accuracy_at_")): share for name, share in scores.items()}


def _open(kind: str) -> LongDecoder:
    model = bundled.model(MODELS[kind])
    assert isinstance(model, LongDecoder)
    return model
