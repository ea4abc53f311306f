"""The questions that part the three ways to search: one frame for each."""

from dataclasses import replace
from functools import partial

from explorer.figures.figure import Figure, Frame, Latex
from explorer.views.page import Page
from explorer.views.sentences import controls, marking
from explorer.views.sentences.analysis.hard_searches import CASES, Case, try_case, verdict
from explorer.views.sentences.analysis.passage_search import SearchResult
from explorer.views.sentences.marking import AVERAGES, ENCODER, KEYWORDS
from explorer.views.sentences.panels.passage_panels import MarkedList, MarkedTexts
from explorer.views.sentences.search import HOW_TO_READ

DIFFICULTIES = {
    "A paraphrase": "The right sentence shares no word with the question.",
    "A negation": "One small word turns the meaning round.",
    "Word order": "Two sentences have the same words, in another order.",
    "Another language": "The question is German for “When does the train leave?”",
}
SEARCHERS = ("keywords", "word vectors", "the encoder")
# What is said of one searcher in the singular, and of any others.
VERDICTS = {
    "right": ("puts the right one first", "put the right one first"),
    "wrong": ("puts a wrong one first", "put a wrong one first"),
    "tie": ("gives a wrong one the same score", "give a wrong one the same score"),
    "nothing": ("finds nothing", "find nothing"),
}


def cases(page: Page) -> Figure:
    encoder_name = controls.add_encoder(page)
    page.step(len(CASES))
    encoder = controls.find_encoder(page, encoder_name)
    opened = encoder.open(page) if encoder else None
    averager = controls.bundled_words(page).averager

    frames = []
    for case in CASES:
        key = ("hard search", case.name, encoder and encoder.name)
        answers = page.compute(key, partial(try_case, case, averager, opened))
        titled = zip((KEYWORDS, AVERAGES, ENCODER), answers, strict=False)
        lists = [ranking(case, title, answer) for title, answer in titled]
        frames.append(Frame([MarkedTexts(lists)], describe(case, answers), label=case.name))
    return Figure(
        frames,
        pace=5000,
        notes=[HOW_TO_READ, controls.about_encoders(encoder_name)],
        maths=[
            "Keywords and word vectors both add up one term for each word, and a sum is the same "
            "in any order. An encoder's token vectors depend on their places and on each other.",
            Latex(r"w_1 v_1 + w_2 v_2 + w_3 v_3 = w_3 v_3 + w_2 v_2 + w_1 v_1"),
        ],
        code=[try_case, verdict],
    )


def ranking(case: Case, title: str, answer: SearchResult) -> MarkedList:
    texts = []
    for match in answer.matches:
        is_right = match.passage == case.right
        heading = "The right one" if is_right else "Wrong"
        texts.append(marking.marked(heading, match.pieces, match.score, is_lit=is_right))
    listed = marking.answer_list(title, answer, texts)
    if title == KEYWORDS and 0 < len(texts) < len(case.sentences):
        return replace(listed, remark="No other sentence shares a word with the question.")
    return listed


def describe(case: Case, answers: list[SearchResult]) -> str:
    """Searchers that fare alike share a sentence."""
    by_verdict: dict[str, list[str]] = {}
    for searcher, answer in zip(SEARCHERS, answers, strict=False):
        by_verdict.setdefault(verdict(case, answer), []).append(searcher)
    said = [DIFFICULTIES[case.name]]
    for outcome, searchers in by_verdict.items():
        singular, plural = VERDICTS[outcome]
        who = "all three" if len(searchers) == 3 else " and ".join(searchers)
        said.append(f"{who.capitalize()} {singular if who == 'the encoder' else plural}.")
    return " ".join(said)
