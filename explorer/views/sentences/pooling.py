"""How the vectors of a sentence's tokens become one."""

from functools import partial

import numpy as np

from explorer.analysis.sentence_embedding import Pooling, backwards, pool_tokens, pool_words
from explorer.embeddings.averaging import A
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Function, Latex
from explorer.figures.safe import Html, Sentence
from explorer.text.words import opening
from explorer.views.page import Page
from explorer.views.sentences import controls
from explorer.views.sentences.panels.passage_panels import PooledRows

USUAL = "The dog bites the man."
MOST_CHARACTERS = 200
MOST_ROWS = 14
SHOWN = 6  # Of each vector's numbers.


def pooling(page: Page) -> Figure:
    typed = page.text("text", "A sentence", USUAL).strip() or USUAL
    encoder = controls.find_encoder(page, controls.choose_encoder(page))

    code: list[Function]
    if encoder:
        pool = partial(pool_tokens, encoder.open(page))
        code = [pool_tokens]
    else:
        pool = partial(pool_words, controls.bundled_words(page).averager)
        code = [pool_words]
    text = opening(typed, MOST_CHARACTERS)
    result = pool(text)
    while len(result.tokens) > MOST_ROWS:
        text = text[: result.spans[MOST_ROWS - 2][1]][: len(text) - 1]
        result = pool(text)
    if text != typed:
        page.tell(f"The picture has room for {MOST_ROWS} tokens, so only the opening is pooled.")
    if not result.weights.any():
        raise InputError("No word of this has a vector. Type English words, or choose an encoder.")

    panel = PooledRows(
        tokens=[safe.shorten(token.replace("▁", "·"), 20) for token in result.tokens],
        known=result.weights > 0,
        weights=result.weights,
        vectors=result.vectors[:, :SHOWN],
        mean=result.mean[:SHOWN],
        unit=result.vector[:SHOWN],
        dimensions=len(result.mean),
    )
    turned = backwards(text)
    cosine = None if turned == text else float(result.vector @ pool(turned).vector)
    return Figure(
        [Frame([panel], notice=describe(result, cosine, is_encoder=encoder is not None))],
        notes=[about(is_encoder=encoder is not None)],
        maths=formulas(result, is_encoder=encoder is not None),
        code=code,
    )


def describe(result: Pooling, cosine: float | None, *, is_encoder: bool) -> Html:
    weights = result.weights
    known = np.flatnonzero(weights)
    heaviest, lightest = known[weights[known].argmax()], known[weights[known].argmin()]
    most, least = safe.apart(safe.percent, weights[heaviest], weights[lightest])
    if is_encoder:
        said = safe.as_html("Every token weighs the same, but each has attended to all the others.")
    elif most == least:
        said = safe.as_html("All the words that have a vector weigh the same here.")
    else:
        said = safe.fill(
            "Rare words count most: {heavy} weighs {most}, and {light} {least}.",
            heavy=safe.word(result.tokens[heaviest]),
            most=most,
            light=safe.word(result.tokens[lightest]),
            least=least,
        )
    if cosine is None:
        return said
    written, _ = safe.apart(safe.number, cosine, 1, digits=3)
    order = f"With the words backwards the vector changes: the cosine is {written}."
    if cosine > 1 - 1e-5:
        order = "With the words backwards the vector is the same, so their order is lost."
    return safe.sentences(said, order)


def about(*, is_encoder: bool) -> str:
    if is_encoder:
        return (
            "The rows are what the encoder's last layer gives. It adds a mark at each end of the "
            "sentence, and those are pooled too."
        )
    return (
        "The rows are the bundled skip-gram vectors, each less the part that all sentences have in "
        "common. Without that, any two sentences would seem alike."
    )


def formulas(result: Pooling, *, is_encoder: bool) -> list[Latex | Sentence]:
    rows = zip(result.weights, result.vectors[:, 0], strict=True)
    terms = [rf"{weight:.3f} \times ({value:.2f})" for weight, value in rows if weight]
    if len(terms) > 5:
        terms[3:-1] = [r"\dots"]
    length = np.linalg.norm(result.mean)
    weights = Latex(rf"w_i \propto \frac{{{A}}}{{{A} + p_i}} \qquad \sum_i w_i = 1")
    meaning = "Here p is the word's share of all the words of the training text."
    if is_encoder:
        weights = Latex(rf"w_i = \frac{{1}}{{n}} = \frac{{1}}{{{len(result.tokens)}}}")
        meaning = "In a batch, shorter sentences are padded, and the padding is left out of n."
    return [
        weights,
        meaning,
        "The first number of the mean, and of the sentence's vector:",
        Latex(rf"m_0 = \sum_i w_i v_{{i,0}} = {' + '.join(terms)} = {result.mean[0]:.3f}"),
        Latex(
            rf"\frac{{m_0}}{{\lVert m \rVert}} = \frac{{{result.mean[0]:.3f}}}{{{length:.3f}}}"
            f" = {result.vector[0]:.3f}"
        ),
    ]
