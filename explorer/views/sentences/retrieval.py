"""The passages that a chatbot would be handed with a question, as the passage size changes."""

from functools import partial

import numpy as np

from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Function, Latex
from explorer.figures.safe import Html
from explorer.text.passages import Passages, cut
from explorer.views.common.texts import choose_source
from explorer.views.page import Page
from explorer.views.sentences import controls, marking
from explorer.views.sentences.analysis.passage_search import (
    SearchResult,
    search_averages,
    search_encoded,
)
from explorer.views.sentences.panels.passage_panels import MarkedList, MarkedTexts, ScoreLine

SIZES = {str(size): str(size) for size in (10, 30, 100, 300)}
MOST_BARS = 2_000
CHARACTERS = 4_000  # Of each passage that is shown.
INSTRUCTION = "Answer from these passages alone."


def retrieval(page: Page) -> Figure:
    source = choose_source(page, sample="topics")
    question = marking.choose_question(page, source, "Why does dough rise?")
    size = int(page.buttons("size", "Words in a passage", SIZES, "30"))
    with page.popover():
        count = page.slider("count", "Passages handed over", 3, least=1, most=8)
        encoder_name = controls.choose_encoder(page)
        learned_from = controls.choose_learned_from(page, source)
    question = marking.check_question(page, question)

    encoder = controls.find_encoder(page, encoder_name)
    chosen = controls.cut_text(
        page, source, size, "passage", most=controls.MOST_SEARCHED, encoded=encoder is not None
    )
    passages = chosen.passages
    ranked_by: Function
    if encoder and (vectors := controls.encoded(page, chosen, encoder)) is not None:
        ranked_by = search_encoded
        ask = partial(search_encoded, encoder.open(page), vectors, passages, question, count)
        answer = page.compute(("answer", chosen.key, encoder.name, question, count), ask)
    else:
        ranked_by = search_averages
        page.settings["encoder"] = controls.NO_ENCODER  # The caption names what is drawn.
        words = controls.word_model(page, source, learned_from)
        averages = controls.averaged(page, chosen, words)
        answer = search_averages(words.averager, averages, passages, question, count)
        controls.offer_own_vectors(page, source, words, answer)
    if not answer.matches:
        raise InputError(
            "The question, or the text, has no word with a vector. Try other words, or choose "
            "other vectors under More."
        )

    ranked = enumerate(answer.matches, start=1)
    prompt = [marking.marked_match(passages, match, rank, CHARACTERS) for rank, match in ranked]
    prompt.append(marking.marked(f"{INSTRUCTION} The question:", answer.question, is_lit=True))
    panel = MarkedTexts([MarkedList("What the model would be handed", prompt)])
    return Figure(
        [Frame([panel], describe(passages, answer), banner=score_line(passages, answer))],
        notes=[
            "A chatbot that answers from documents cuts them up, ranks the passages by their "
            "cosine with the question, and puts the best in front of a language model. No model "
            "answers here. Small passages can lose what the sentence before had said, and large "
            "ones blur several matters into one vector. A passage is whole sentences, and never "
            "runs across two files or rows. The stronger a word's mark, the more it added to the "
            "cosine. A struck-out word has no vector."
        ],
        maths=[handed_over(passages, answer)],
        code=[cut, ranked_by],
    )


def score_line(passages: Passages, answer: SearchResult) -> ScoreLine:
    """Of more passages than there are pixels, the best of each stretch stands for it."""
    picked = [match.passage for match in answer.matches]
    stretches = np.array_split(np.arange(len(passages)), min(len(passages), MOST_BARS))
    best = [stretch[answer.scores[stretch].argmax()] for stretch in stretches]
    shown = np.union1d(best, picked)
    which = "each passage" if len(shown) == len(passages) else "the best passage of each stretch"
    return ScoreLine(
        starts=passages.word_starts[shown],
        sizes=passages.sizes[shown],
        scores=answer.scores[shown],
        picked=shown.searchsorted(picked).tolist(),
        title=f"The text from start to end: the question's cosine with {which}",
        height=7,
    )


def describe(passages: Passages, answer: SearchResult) -> Html:
    picked = [match.passage for match in answer.matches]
    words = int(passages.sizes[picked].sum())
    said = (
        f"The model would see {len(picked)} of {safe.count(len(passages), 'passage')}: "
        f"{safe.count(words, 'word')}, or {safe.percent(words / passages.corpus.size)} of the text."
    )
    if len(picked) == 1:
        return safe.sentences(said, f"Its cosine is {safe.number(answer.matches[0].score, 2)}.")
    first, last = (safe.number(answer.matches[at].score, 2) for at in (0, -1))
    cosines = f"Their cosines run from {first} down to {last}."
    if first == last:
        cosines = f"Each has a cosine of {first}."
    return safe.sentences(said, cosines, "The best are always sent, however poor.")


def handed_over(passages: Passages, answer: SearchResult) -> Latex:
    sizes = passages.sizes[[match.passage for match in answer.matches]].tolist()
    return Latex(
        rf"\frac{{\text{{words handed over}}}}{{\text{{words of the text}}}} = "
        rf"\frac{{{' + '.join(map(str, sizes))}}}{{{passages.corpus.size}}}"
        f" = {sum(sizes) / passages.corpus.size:.4f}"
    )
