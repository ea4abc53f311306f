"""What this page's views work out about the chosen texts, and the word that they are on."""

import difflib
from functools import partial

import numpy as np

from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Latex
from explorer.figures.panels import Click
from explorer.jobs.requests import Outcome
from explorer.text.words import split_words
from explorer.views.common.formulas import Maths
from explorer.views.layout import Button, Refusal
from explorer.views.page import Page
from explorer.views.two_texts.analysis.text_pair import TextPair, pair_up
from explorer.views.two_texts.analysis.word_shifts import (
    CLEAR_SHIFT,
    CONTEXT_WORDS,
    FEWEST_SHARED,
    FEWEST_USES,
    Usage,
    compare_usage,
)
from explorer.views.two_texts.choosing import OTHER_DIARY, Choice

EXAMPLE = "mouse"
QUICK_WORDS = 100_000  # Two texts with more words between them are compared by a worker.
SPELLINGS_TRIED = 10_000
MOST_PAGES = 10
JOB = "two texts"


def pair_of(page: Page, choice: Choice) -> TextPair:
    def number() -> TextPair:
        a, b = choice.sides
        return pair_up(a.portion.encode(), b.portion.encode())

    return page.compute(("text pair", choice.key), number, doing="Counting the words")


def usage_of(page: Page, choice: Choice, pair: TextPair) -> Usage:
    key = ("usage", choice.key, choice.seed)
    task = partial(compare_usage, pair, choice.seed)
    if sum(pair.sizes) <= QUICK_WORDS:
        page.give_up(JOB)
        return page.compute_for_any_host(key, lambda: Outcome.on_the_spot(task).result)
    request = page.start(JOB, "aside", key, lambda: task)
    (outcome,) = page.wait_for([request], "Finding each word's neighbours in both texts")
    return outcome.result


def usage_and_word(page: Page, choice: Choice, pair: TextPair) -> tuple[Usage, int]:
    """The word is a row of `pair`. Its box opens on an example that the comparison finds."""
    example = ""
    try:
        usage = usage_of(page, choice, pair)
        example = example_word(choice, pair, usage)
    finally:  # The box stays in its place while a worker compares the texts.
        typed = page.text("word", "Word", example, resets=["camera"])
    return usage, find_row(pair, typed.strip() or example)


def find_row(pair: TextPair, typed: str) -> int:
    """A word that neither text has is refused, with near spellings."""
    words = [typed] if typed in pair.words else split_words(typed)
    if len(words) != 1:
        raise InputError("Type one word, to see how each text uses it.")
    if words[0] in pair.words:
        return pair.words.index(words[0])
    near = difflib.get_close_matches(words[0][:40], pair.words[:SPELLINGS_TRIED], n=5, cutoff=0.7)
    advice = "Did you mean" if near else "Try another."
    raise Refusal(
        safe.fill("Neither text has the word {}. {}", safe.word(words[0]), advice),
        buttons=[Button(word, {"word": word}, quotes=True) for word in near],
    )


def example_word(choice: Choice, pair: TextPair, usage: Usage) -> str:
    """The most shifted word, if there is one, or else a word of both texts that is not short."""
    a, b = choice.sides
    if OTHER_DIARY.get(a.source) == b.source and EXAMPLE in pair.words:
        return EXAMPLE
    if usage.shifts and usage.shifts.is_shifted.any():
        order = usage.shifts.ranking
        rows = usage.shared[order[usage.shifts.is_shifted[order]]]
    elif len(usage.shared) >= FEWEST_SHARED:
        rows = usage.shared[len(usage.shared) // 8 :]
    else:
        rows = np.flatnonzero(pair.counts.all(axis=0))
    ranked = [pair.words[row] for row in rows] or pair.words
    return next((word for word in ranked if len(word.encode()) > 3), ranked[0])


def opening_a_word(words: list[str]) -> list[Click]:
    return [Click("word", words), Click("view", ["word"])]


def pages_for(findings: int, listed: int) -> list[range]:
    """The ranks on each page of a list. It goes on for as long as there are findings."""
    firsts = range(0, max(findings, 1), listed)[:MOST_PAGES]
    return [range(first, first + listed) for first in firsts]


def page_label(ranks: range) -> str:
    return f"Ranks {ranks.start + 1} to {ranks.stop}"


def why_too_small(pair: TextPair, usage: Usage) -> str:
    sizes = f"A has {safe.count(pair.sizes[0], 'word')} and B has {pair.sizes[1]:,}"
    if len(usage.shared) < FEWEST_SHARED:
        return (
            f"These texts are too small, or too unlike, to tell whether neighbours differ. "
            f"That takes {FEWEST_SHARED} words which each text uses {FEWEST_USES} times or more, "
            f"and they have {len(usage.shared)}. In all, {sizes}."
        )
    return (
        f"These texts are too small to tell whether neighbours differ. {sizes}, and hardly any "
        f"word keeps {CLEAR_SHIFT} of its neighbours even between two halves of one text."
    )


def vector_maths() -> Maths:
    return [
        Latex(r"v_w[c] = \sqrt{n_1(w, c) + \tfrac{1}{2}\, n_2(w, c)}"),
        f"n₁ counts how often the word c stands next to w, and n₂ how often it stands one word "
        f"further off. Each of the {CONTEXT_WORDS} commonest words has two columns: one for coming "
        "before w, and one for coming after. Neighbours are the words with the highest cosine.",
    ]
