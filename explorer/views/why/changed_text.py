"""The second text of "Swap and see", and the ways forward when it cannot be patched."""

from functools import partial
from itertools import islice, zip_longest

import numpy as np

from explorer.analysis.patching import check_pair
from explorer.analysis.question import logit_difference, read_whole
from explorer.analysis.word_effects import WORD, split_words
from explorer.errors import InputError
from explorer.views.layout import Button, Refusal
from explorer.views.page import Page
from explorer.views.why import experiments
from explorer.views.why.analysis.swaps import suggest_change, swaps_of
from explorer.views.why.controls import Asked, prepare_text
from explorer.views.why.measuring import measure_words

SMALL_GAP = 0.5  # No conclusion is drawn from a smaller change in the lead.
LEAST_GAP = 0.05  # Shares of a smaller change run to thousands of percent.
SUGGEST = Button("Suggest a change", {"changed": None})


def choose_changed(page: Page, asked: Asked) -> tuple[int, ...]:
    """The changed text's tokens. Until a visitor edits it, it is a suggestion."""
    usual = "" if page.is_given("changed") else suggest(page, asked)
    page.new_row()
    typed = page.text("changed", "The same, with a word changed", usual)
    try:
        changed = read_whole(asked.model, prepare_text(page, asked.model, typed, "changed text"))
        check_pair(asked.model, asked.question, changed)
    except InputError as error:
        raise Refusal(str(error), ways_forward(page, asked, typed)) from error
    check_gap(page, asked, changed)
    return changed


def suggest(page: Page, asked: Asked) -> str:
    model, text = asked.model, asked.question.text
    known = experiments.CHANGED.get(text)
    if known and len(model.encode(known)) == len(model.encode(text)):
        is_clear = measure_gap(asked, read_whole(model, known)) >= SMALL_GAP
        if is_clear:  # It need not be, for another model or another guess.
            return known
    find = partial(suggest_change, model, asked.question, measure_words(page, asked))
    return page.compute(("suggested change", asked.picked.key, asked.question), find) or text


def measure_gap(asked: Asked, changed: tuple[int, ...]) -> float:
    """How far the change moves the lead."""
    last_stages = [asked.trace.residual[-1], asked.picked.trace(changed).residual[-1]]
    streams = np.stack(last_stages)
    before, after = logit_difference(asked.model, asked.question, streams).tolist()
    return abs(before - after)


def check_gap(page: Page, asked: Asked, changed: tuple[int, ...]) -> None:
    """Find out now, and not after a wait for a worker."""
    if measure_gap(asked, changed) < LEAST_GAP:
        raise Refusal(
            f"This change moves A's lead by less than {LEAST_GAP}, so there is next to nothing to "
            "restore. “Which words” shows which word is worth changing.",
            [SUGGEST] if page.is_given("changed") else [],
        )


def ways_forward(page: Page, asked: Asked, typed: str) -> list[Button]:
    """If one word was changed, others of the right length that could stand in its place."""
    if not page.is_given("changed"):
        return []
    model, text = asked.model, asked.question.text
    pairs = zip_longest(split_words(model, text), WORD.findall(typed))
    differing = [word for word, other in pairs if word is None or word.text != other]
    if len(differing) != 1 or differing[0] is None:
        return [SUGGEST]
    swaps = islice(swaps_of(model, text, differing[0]), 3)
    others = [Button(f"Use “{word}”", {"changed": changed}) for word, changed in swaps]
    return [*others, SUGGEST]
