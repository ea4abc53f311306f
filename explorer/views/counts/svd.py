"""SVD squeezes each word's row of the PPMI matrix into a few numbers."""

from explorer.analysis.counting import SVD_WINDOW
from explorer.counts.matrices import Svd, truncated_svd
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Latex
from explorer.figures.safe import Sentence
from explorer.text.words import word_form
from explorer.views.common.texts import Source, choose_source
from explorer.views.common.word_training import train_models
from explorer.views.counts import svd_frames
from explorer.views.counts.analysis.word_squeezing import (
    map_groups,
    squeeze_word,
    words_with_direction,
)
from explorer.views.counts.controls import (
    check_for_pairs,
    choose_rank,
    counts_of,
    describe_lacking,
    example_word,
)
from explorer.views.counts.svd_frames import Neighbours
from explorer.views.layout import Button, Link
from explorer.views.page import Page

LISTED = 9
USUAL_RANK = 12  # Few enough to be read.


def svd(page: Page) -> Figure:
    source = choose_source(page)
    matrices = counts_of(page, source)
    example = example_word(source, matrices)
    typed = page.text("word", "Word", example).strip() or example
    rank = choose_rank(page, matrices, default=USUAL_RANK)
    check_for_pairs(matrices)

    every = matrices.svd_vectors(rank)
    vectors = words_with_direction(every)
    word = word_form(typed)
    if word not in vectors:
        word = example if example in vectors else vectors.words[0]
        explain_stand_in(page, word_form(typed), word, every, source)

    squeezed = squeeze_word(matrices, word, rank)
    groups = map_groups(vectors, word)
    by_svd = dict(vectors.neighbours(word, LISTED))
    frames = [
        svd_frames.long_row(squeezed),
        svd_frames.short_row(squeezed),
        svd_frames.compared_rows(vectors, groups),
        svd_frames.word_map(groups),
        svd_frames.rival_lists(word, by_svd, *word2vec_neighbours(page, source, word)),
        svd_frames.spectrum(matrices.svd, rank),
    ]
    page.step(len(frames))
    with page.below():
        on_map = {"model": "counts", "source": source.id, "rank": str(rank), "word": word}
        page.add(Link("See these vectors on the map", "map", on_map))
    return Figure(
        frames,
        pace=3000,
        maths=[error_formula(matrices.svd, rank)],
        code=[truncated_svd, Svd.vectors, squeeze_word, map_groups],
    )


def explain_stand_in(page: Page, typed: str, shown: str, every: Vectors, source: Source) -> None:
    """Why the typed word is not the one in the picture."""
    near: list[str] = []
    reason: Sentence
    if len(typed.split()) != 1:
        reason = "Type one word."
    elif typed in every:
        reason = safe.fill("The patterns kept say nothing of {}: its row is 0.", safe.word(typed))
    else:
        reason = describe_lacking([typed], source.corpus)
        near = every.near_spellings(typed)
    instead = safe.fill("The picture shows {} instead.", safe.word(shown))
    page.warn(
        safe.sentences(reason, instead, "Did you mean" if near else ""),
        buttons=[Button(each, {"word": each}, quotes=True) for each in near],
    )


def word2vec_neighbours(page: Page, source: Source, word: str) -> tuple[Neighbours, Sentence]:
    """The neighbours, or else why there are none."""
    try:
        request = train_models(page, source, ["skipgram"])["skipgram"]
    except InputError:
        return {}, "This text is too short to train word2vec on, so SVD has no rival here."
    page.finished([request], "Training word2vec on this text, to compare")
    if not request.outcome:
        return {}, "The list by word2vec appears once it has been trained on this text."
    page.credit_model("word vectors trained on the text")
    vectors = request.outcome.result.vectors
    if word not in vectors:
        return {}, safe.fill("{} is too rare for word2vec to train on.", safe.word(word))
    return dict(vectors.neighbours(word, LISTED)), ""


def error_formula(svd: Svd, rank: int) -> Latex:
    return Latex(
        rf"M \approx U_{{{rank}}} \Sigma_{{{rank}}} V_{{{rank}}}^\top \qquad "
        rf"\frac{{\lVert M - M_{{{rank}}} \rVert}}{{\lVert M \rVert}} = "
        rf"{svd.errors[rank - 1]:.3f} \qquad \text{{window }} {SVD_WINDOW}, "
        r"\text{ weighed by distance}"
    )
