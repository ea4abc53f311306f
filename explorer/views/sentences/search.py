"""One question, searched for in three ways side by side."""

from functools import partial

from explorer.analysis.passage_search import (
    Answer,
    search_averages,
    search_encoded,
    search_keywords,
)
from explorer.counts.bm25 import K1, B, KeywordIndex, index_keywords
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Function, Latex
from explorer.figures.passage_panels import MarkedTexts
from explorer.figures.safe import Html, Sentence
from explorer.text.passages import Passages
from explorer.text.words import split_words
from explorer.views.common.texts import choose_source
from explorer.views.page import Page
from explorer.views.sentences import controls, marking
from explorer.views.sentences.marking import AVERAGES, ENCODER, KEYWORDS

LISTED = 3
CHARACTERS = 170  # Of each passage that is listed.
HOW_TO_READ = (
    "The stronger a word's mark, the more it added to that score: point at it for the number. A "
    "struck-out word is unknown to that search. A BM25 score is no cosine, and the cosines of two "
    "models cannot be compared either."
)


def search(page: Page) -> Figure:
    source = choose_source(page, sample="topics")
    question = marking.choose_question(page, source, "How do physicians treat the sick?")
    encoder_name = controls.choose_encoder(page, "Encoder", none="None")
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
        KEYWORDS: search_keywords(keywords, passages, question, LISTED),
        AVERAGES: search_averages(words.averager, averages, passages, question, LISTED),
    }
    code: list[Function] = [index_keywords, search_keywords, search_averages]
    if encoder and vectors is not None:
        ask = partial(search_encoded, encoder.open(page), vectors, passages, question, LISTED)
        answers[ENCODER] = page.compute(("answer", chosen.key, encoder.name, question), ask)
        code.append(search_encoded)

    lists = []
    for title, answer in answers.items():
        ranked = enumerate(answer.matches, start=1)
        texts = [marking.marked_match(passages, match, rank, CHARACTERS) for rank, match in ranked]
        lists.append(marking.answer_list(title, answer, texts))
    if ENCODER not in answers:
        lists.append(marking.without_encoder(is_chosen=encoder_name != controls.NO_ENCODER))
    return Figure(
        [Frame([MarkedTexts(lists)], notice=describe(answers, noun))],
        notes=[f"Searched: {safe.count(len(passages), noun)}. {HOW_TO_READ}"],
        maths=formulas(answers),
        code=code,
    )


def index_of(passages: Passages) -> KeywordIndex:
    return index_keywords(passages.word_counts(), passages.corpus.packed.vocabulary)


def describe(answers: dict[str, Answer], noun: str) -> Html:
    firsts = {title: each.matches[0] for title, each in answers.items() if each.matches}
    strongest = {title: safe.words(match.strongest_words(2)) for title, match in firsts.items()}
    keywords = safe.as_html("Keywords find nothing, since the text has no word of the question.")
    if KEYWORDS in firsts:
        keywords = safe.fill("Keywords choose their first {} for {}.", noun, strongest[KEYWORDS])

    vectors = safe.as_html("Word vectors have nothing to go by.")
    if AVERAGES in firsts:
        is_same = KEYWORDS in firsts and firsts[KEYWORDS].passage == firsts[AVERAGES].passage
        asked = set(split_words("".join(piece.text for piece in answers[AVERAGES].question)))
        leading = firsts[AVERAGES].strongest_words(2)
        vectors = safe.fill(
            "Word vectors choose {which}{why}{unasked}.",
            which="the same" if is_same else "another" if KEYWORDS in firsts else f"a {noun}",
            why=safe.fill(", above all for {}", strongest[AVERAGES]) if leading else "",
            unasked=", which the question never says"
            if leading and asked.isdisjoint(leading)
            else "",
        )

    encoder = ""
    if ENCODER in firsts:
        names = {KEYWORDS: "the keywords", AVERAGES: "the word vectors"}
        passage = firsts[ENCODER].passage
        allies = [
            names[each] for each in names if each in firsts and firsts[each].passage == passage
        ]
        agrees = "both" if len(allies) == 2 else "".join(allies) or "neither"
        encoder = f"The encoder agrees with {agrees}."
    return safe.sentences(keywords, vectors, encoder)


def formulas(answers: dict[str, Answer]) -> list[Latex | Sentence]:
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
