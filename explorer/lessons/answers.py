"""The answers to a lesson's questions, worked out by the models. See `format.ANSWERS`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from explorer import bundled
from explorer.attention import reach
from explorer.cards import bundled_names
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.lessons import cells
from explorer.lessons.lesson import Step
from explorer.text.typed_numbers import readings

Ranking = Sequence[tuple[str, float]]


@dataclass(frozen=True)
class Answer:
    best: str  # As a question's right choice is written.
    sentence: Html
    number: float | None = None  # Unrounded, if it is one.


def answer(step: Step) -> Answer:
    given = step.given or {}
    if step.answer == "cell":
        return from_cell(cells.cell_of(cells.figure_at_once(step), **given), bool(step.right))
    if given.get("model", "tiny-gpt") not in bundled_names():
        raise InputError(
            "This lesson asks for a model that is not bundled. Choose from "
            f"{', '.join(bundled_names())}."
        )
    return WORKERS[step.answer](**given)


def from_cell(cell: cells.Cell, is_beside_own: bool) -> Answer:
    """Beside a lecturer's own answer, a word must say whose it is."""
    if isinstance(cell.value, str):
        word = cell.value.strip().lstrip("·") or cell.value
        number = next(iter(readings(word)), None)
        template = "The model says {}." if is_beside_own else "The picture has {}."
        return Answer(word, safe.fill(template, safe.word(word)), number)
    written = _with_four_digits(cell.value)
    return Answer(written, safe.fill("It comes to {}.", written), float(cell.value))


def _with_four_digits(number: float) -> str:
    """
    >>> _with_four_digits(0.576117), _with_four_digits(-65536.0), _with_four_digits(123.456)
    ('0.5761', '−65536', '123.456')
    """
    written = f"{number + 0:.4g}" if abs(number) < 1 else f"{number:.4f}".rstrip("0").rstrip(".")
    return written.replace("-", "−")


def _from_ranking(opening: str, ranking: Ranking, write: Callable[[float], str]) -> Answer:
    listed = [
        safe.fill("{} ({})", safe.word(safe.visible(word).lstrip("·") or "·"), write(number))
        for word, number in ranking
    ]
    return Answer(ranking[0][0], safe.fill("{} {}.", opening, safe.join(listed, ", then ")))


def _as_cosine(cosine: float) -> str:
    return safe.number(cosine, digits=2)


def next_token(model: str, text: str) -> Answer:
    from explorer.models import probes
    from explorer.models.prompts import without_last_space
    from explorer.models.word_models import WordModel

    opened = bundled.model(model)
    if isinstance(opened, WordModel):
        log_p = opened.next_word(opened.encode(text))
    else:
        trace = opened.trace(without_last_space(text))
        log_p = opened.log_probabilities(trace, probes.asking_position(opened, trace))
    return _from_ranking("The model says", opened.guesses(log_p, 2), safe.percent)


def dot_product(a: list[float], b: list[float]) -> Answer:
    if not (0 < len(a) == len(b) and all(isinstance(each, int | float) for each in a + b)):
        raise InputError("In this lesson, give a and b as lists of equally many numbers.")
    products = " + ".join(f"{_as_factor(x)} × {_as_factor(y)}" for x, y in zip(a, b, strict=True))
    total = f"{np.dot(a, b):g}".replace("-", "−")
    sentence = safe.fill("{} = {}.", products.replace("-", "−"), total)
    return Answer(total, sentence, float(np.dot(a, b)))


def _as_factor(number: float) -> str:
    return f"({number:g})" if number < 0 else f"{number:g}"


def neighbour(model: str, word: str) -> Answer:
    nearest = bundled.embedding(model).vectors.neighbours(word, 2)
    return _from_ranking("The nearest is", nearest, _as_cosine)


def analogy(model: str, a: str, b: str, c: str) -> Answer:
    nearest = bundled.embedding(model).vectors.analogy(a, b, c, 2)
    return _from_ranking("The vectors say", nearest, _as_cosine)


def _weights_of(model: str, text: str, layer: int, head: int, token: int) -> Ranking:
    """Each key with the weight that one token gives it, in the order of the text."""
    maps = bundled.model(model).trace(text).maps
    try:
        attention = maps.get("self") or maps["cross"]
        row = attention.weights[layer, head, token]
    except LookupError as error:
        raise InputError(
            "This lesson names a layer, head or token that is not there. Count from 0."
        ) from error
    return list(zip(attention.key_tokens, row.tolist(), strict=True))


def attends_to(model: str, text: str, layer: int, head: int, token: int) -> Answer:
    weights = _weights_of(model, text, layer, head, token)
    best = sorted(weights, key=lambda pair: -pair[1])[:2]
    return _from_ranking("It looks at", best, safe.percent)


def weight(model: str, text: str, layer: int, head: int, token: int, *, key: int) -> Answer:
    weights = _weights_of(model, text, layer, head, token)
    if not 0 <= key < len(weights):
        raise InputError("This lesson names a key that is not there. Count from 0.")
    word, share = weights[key]
    written = safe.percent(share)
    return Answer(written, safe.fill("{} gets {}.", safe.word(word.strip()), written), share)


def translation(model: str, text: str) -> Answer:
    french = bundled.model(model).translate(text)
    return Answer(french, safe.fill("The model writes “{}”", french))


def scores(length: int) -> Answer:
    """How many scores full attention works out, before any mask."""
    if length < 1:
        raise InputError("In this lesson, give a length of 1 or more.")
    count = f"{length * length:,}"
    sentence = safe.fill("{0:,} queries × {0:,} keys = {1} scores.", length, count)
    return Answer(count, sentence, length * length)


def reached(kind: str, window: int, layers: int) -> Answer:
    if kind not in ("window", "xl") or not (1 <= window <= 64 and 1 <= layers <= 16):
        raise InputError(
            "In this lesson, give kind as window or xl, a window up to 64, and up to 16 layers."
        )
    length = (layers + 2) * window
    seen = reach.reach(kind, length, window, layers, length - 1, memory=0, special=0)[-1]
    distance = int(seen.sum()) - 1
    sentence = safe.fill("It reaches {} back.", safe.count(distance, "token"))
    return Answer(str(distance), sentence, distance)


def recalled(distance: int) -> Answer:
    from explorer.analysis.recall_trials import LONGEST, run_trial
    from explorer.text.recall import SHORTEST

    if not SHORTEST <= distance <= LONGEST:
        raise InputError(f"In this lesson, give a distance from {SHORTEST} to {LONGEST}.")
    names = ", ".join(reach.KINDS[kind] for kind in run_trial(distance).sure) or "none"
    return Answer(names, safe.fill("The models that recall it: {}.", names))


WORKERS: dict[str, Callable[..., Answer]] = {
    "next-token": next_token,
    "dot-product": dot_product,
    "neighbour": neighbour,
    "analogy": analogy,
    "attends-to": attends_to,
    "weight": weight,
    "translation": translation,
    "scores": scores,
    "reach": reached,
    "recall": recalled,
}
