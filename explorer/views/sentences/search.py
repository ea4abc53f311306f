"""One question, searched for in three ways side by side."""

from dataclasses import replace
from functools import partial

from explorer.counts.bm25 import K1, B, index_keywords
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Function, Latex
from explorer.figures.safe import Html, Sentence
from explorer.text.passages import Passages
from explorer.text.words import split_words
from explorer.views.common.texts import choose_source
from explorer.views.layout import Button
from explorer.views.page import Page
from explorer.views.sentences import controls, marking
from explorer.views.sentences.analysis.passage_search import (
    Match,
    SearchResult,
    index_of,
    search_averages,
    search_encoded,
    search_keywords,
)
from explorer.views.sentences.marking import AVERAGES, ENCODER, KEYWORDS
from explorer.views.sentences.panels.passage_panels import MarkedTexts

LISTED = 4  # At a time.
MOST_HITS = 20
SCORES = {KEYWORDS: "BM25 score", AVERAGES: "word vectors' cosine", ENCODER: "encoder's cosine"}
CHARACTERS = 170  # Of each passage that is listed.
HOW_TO_READ = (
    "The stronger a word's mark, the more it added to a score in its column: point at it for the "
    "number. An encoder also adds a token at each end, whose part is not shown. A struck-out word "
    "is unknown to that search. Scores in different columns cannot be compared."
)


def search(page: Page) -> Figure:
    source = choose_source(page, sample="topics")
    question = marking.choose_question(page, source, "How do physicians treat the sick?", ["step"])
    encoder_name = controls.add_encoder(page)
    cleared = dict.fromkeys(["step", "passage", *controls.ON_THE_MAP])
    page.add(Button("Show on the map", {**cleared, "view": "map", "query": question}))
    with page.popover():
        unit, noun = controls.choose_unit(page, source)
        learned_from = controls.choose_learned_from(page, source)
    question = marking.check_question(page, question)

    encoder = controls.find_encoder(page, encoder_name)
    chosen = controls.cut_text(
        page, source, unit, noun, most=controls.MOST_SEARCHED, encoded=encoder is not None
    )
    passages = chosen.passages
    vectors = controls.encoded(page, chosen, encoder) if encoder else None
    words = controls.word_model(page, source, learned_from)
    keywords = page.compute(("keywords", chosen.key), partial(index_of, passages), doing="Indexing")
    averages = controls.averaged(page, chosen, words)

    answers = {
        KEYWORDS: search_keywords(keywords, passages, question, MOST_HITS),
        AVERAGES: search_averages(words.averager, averages, passages, question, MOST_HITS),
    }
    controls.offer_own_vectors(page, source, words, answers[AVERAGES])
    code: list[Function] = [index_keywords, search_keywords, search_averages]
    if encoder and vectors is not None:
        ask = partial(search_encoded, encoder.open(page), vectors, passages, question, MOST_HITS)
        answers[ENCODER] = page.compute(("answer", chosen.key, encoder.name, question), ask)
        code.append(search_encoded)

    found = max(len(answer.matches) for answer in answers.values())
    notice = describe(answers, question, noun)
    frames = [
        draw_ranks(passages, answers, range(first, min(first + LISTED, found)), notice)
        for first in range(0, max(found, 1), LISTED)
    ]
    page.step(len(frames))
    return Figure(
        frames,
        pace=5000,
        notes=[
            f"Searched: {safe.count(len(passages), noun)}. {HOW_TO_READ}",
            controls.about_encoders(encoder_name),
        ],
        maths=formulas(answers),
        code=code,
    )


def draw_ranks(
    passages: Passages, answers: dict[str, SearchResult], ranks: range, notice: Html
) -> Frame:
    """The sentence is about the first places, so later pages say how far the scores have fallen."""
    lists = []
    for title, answer in answers.items():
        texts = [
            marking.marked_match(passages, answer.matches[rank], rank + 1, CHARACTERS)
            for rank in ranks
            if rank < len(answer.matches)
        ]
        listed = marking.answer_list(title, answer, texts)
        if title == KEYWORDS and answer.matches and len(texts) < len(ranks):
            listed = replace(listed, remark="Nothing else shares a word with the question.")
        lists.append(listed)
    sentence = describe_fall(answers, ranks.start) if ranks.start else notice
    return Frame([MarkedTexts(lists)], sentence, f"Hits {ranks.start + 1} to {ranks.stop}")


def describe_fall(answers: dict[str, SearchResult], rank: int) -> Html:
    changes = [
        f"the {SCORES[title]} {safe.change(safe.number, found[0].score, found[rank].score, 2)}"
        for title, answer in answers.items()
        if rank < len(found := answer.matches)
    ]
    return safe.as_html(f"From the first hit to hit {rank + 1}, {', and '.join(changes)}.")


def describe(answers: dict[str, SearchResult], question: str, noun: str) -> Html:
    firsts = {title: each.matches[0] for title, each in answers.items() if each.matches}
    return safe.sentences(
        about_keywords(firsts, noun),
        about_word_vectors(firsts, question, noun),
        about_encoder(firsts),
    )


def about_keywords(firsts: dict[str, Match], noun: str) -> Sentence:
    if KEYWORDS not in firsts:
        return f"Keywords find nothing, since no {noun} has a word of the question."
    words = safe.words(firsts[KEYWORDS].strongest_words(2))
    return safe.fill("Keywords pick a {noun} because it has {words}.", noun=noun, words=words)


def about_word_vectors(firsts: dict[str, Match], question: str, noun: str) -> Sentence:
    if AVERAGES not in firsts:
        return "Word vectors have nothing to go by."
    which = f"a {noun}"
    if KEYWORDS in firsts:
        which = "the same" if firsts[KEYWORDS].passage == firsts[AVERAGES].passage else "another"
    words = firsts[AVERAGES].strongest_words(2)
    if not words:
        return f"Word vectors pick {which}."
    is_unasked = set(split_words(question)).isdisjoint(words)
    return safe.fill(
        "Word vectors pick {which}, above all for {words}{unasked}.",
        which=which,
        words=safe.words(words),
        unasked=", which the question never says" if is_unasked else "",
    )


def about_encoder(firsts: dict[str, Match]) -> Sentence:
    if ENCODER not in firsts:
        return ""
    best = firsts[ENCODER]
    if len(firsts) == 1:
        return f"Only the encoder ranks them, and its best cosine is {safe.number(best.score, 2)}."
    names = {KEYWORDS: "keywords", AVERAGES: "word vectors"}
    allies = [
        names[title] for title in names if title in firsts and firsts[title].passage == best.passage
    ]
    if not allies:
        return "The encoder puts a different one first."
    return f"The encoder agrees with {' and '.join(allies)}."


def formulas(answers: dict[str, SearchResult]) -> list[Latex | Sentence]:
    def first_score(title: str) -> str:
        matches = answers[title].matches
        return rf"\qquad \text{{first place: }} {matches[0].score:.3f}" if matches else ""

    return [
        "BM25 adds a term for each word of the question. The passage has L words, and holds this "
        "one f times. Of all N passages, n hold it.",
        Latex(
            r"\text{BM25} = \sum_\text{words} \ln\left(1 + \frac{N - n + 0.5}{n + 0.5}\right) "
            rf"\frac{{{K1 + 1:g}\, f}}{{f + {K1:g}\, ({1 - B:g} + {B:g}\, L / \bar L)}}"
            + first_score(KEYWORDS)
        ),
        "The other two pool the passage's token vectors v with weights w, into a mean m. Its "
        "cosine with the question's vector q, of length 1, has one term for each token.",
        Latex(
            r"\cos(m, q) = \sum_\text{tokens} \frac{w\, (v \cdot q)}{\lVert m \rVert}"
            + first_score(AVERAGES)
        ),
    ]
