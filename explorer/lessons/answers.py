"""The answers to a lesson's questions, worked out by the models. See `format.ANSWERS`."""

from collections.abc import Callable

from explorer import bundled
from explorer.attention import reach
from explorer.cards import bundled_names
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.lessons.format import Step


def answer(step: Step) -> Html:
    given = step.given or {}
    if given.get("model", "tiny-gpt") not in bundled_names():
        raise InputError(
            "This lesson asks for a model that is not bundled. Choose from "
            f"{', '.join(bundled_names())}."
        )
    return WORKERS[step.answer](**given)


def _ranked(pairs: list[tuple[str, float]], number_format: str) -> Html:
    return safe.join(
        [
            safe.fill(
                f"{{}} ({{:{number_format}}})", safe.word(safe.visible(word).lstrip("·") or "·"), n
            )
            for word, n in pairs
        ],
        ", then ",
    )


def next_token(model: str, text: str) -> Html:
    from explorer.models import probes
    from explorer.models.word_models import WordModel

    opened = bundled.model(model)
    if isinstance(opened, WordModel):
        log_p = opened.next_word(opened.encode(text))
    else:
        trace = opened.trace(text)
        log_p = opened.log_probabilities(trace, probes.asking_position(opened, trace))
    return safe.fill("{} says {}.", model, _ranked(opened.guesses(log_p, 2), ".0%"))


def neighbour(model: str, word: str) -> Html:
    return safe.fill(
        "The nearest is {}.", _ranked(bundled.embedding(model).vectors.neighbours(word, 2), ".2f")
    )


def analogy(model: str, a: str, b: str, c: str) -> Html:
    return safe.fill(
        "The vectors say {}.", _ranked(bundled.embedding(model).vectors.analogy(a, b, c, 2), ".2f")
    )


def attends_to(model: str, text: str, layer: int, head: int, token: int) -> Html:
    maps = bundled.model(model).trace(text).maps
    try:
        attention = maps.get("self") or maps["cross"]
        row = attention.weights[layer, head, token]
    except LookupError as error:
        raise InputError(
            "This lesson names a layer, head or token that is not there. Count from 0."
        ) from error
    best = [(attention.key_tokens[key], float(row[key])) for key in row.argsort()[::-1][:2]]
    return safe.fill("It looks at {}.", _ranked(best, ".0%"))


def translation(model: str, text: str) -> Html:
    return safe.fill("{} writes “{}”", model, bundled.model(model).translate(text))


def reached(kind: str, window: int, layers: int) -> Html:
    if kind not in ("window", "xl") or not (1 <= window <= 64 and 1 <= layers <= 16):
        raise InputError(
            "In this lesson, give kind as window or xl, a window up to 64, and up to 16 layers."
        )
    length = (layers + 2) * window
    seen = reach.reach(kind, length, window, layers, length - 1, memory=0, special=0)[-1]
    return safe.fill("It reaches {} tokens back.", int(seen.sum()) - 1)


def recalled(distance: int) -> Html:
    from explorer.analysis.recall_trials import LONGEST, run_trial
    from explorer.text.recall import SHORTEST

    if not SHORTEST <= distance <= LONGEST:
        raise InputError(f"In this lesson, give a distance from {SHORTEST} to {LONGEST}.")
    names = [reach.KINDS[kind] for kind in run_trial(distance).sure]
    return safe.fill("The models that recall it: {}.", ", ".join(names) or "none")


WORKERS: dict[str, Callable[..., Html]] = {
    "next-token": next_token,
    "neighbour": neighbour,
    "analogy": analogy,
    "attends-to": attends_to,
    "translation": translation,
    "reach": reached,
    "recall": recalled,
}
