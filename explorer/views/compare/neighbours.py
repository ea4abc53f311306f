"""One word's neighbours in the two models, side by side."""

from explorer.embeddings.comparison import NEIGHBOURS, ranked_neighbours
from explorer.embeddings.settings import ARCHITECTURES
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.rankings import Rankings
from explorer.figures.safe import Html
from explorer.views.common.word_spaces import choose_space, find_word
from explorer.views.compare.both_models import (
    HOW_THEY_DIFFER,
    choose_word,
    describe_chance,
    loss_of,
    measure_overlaps,
)
from explorer.views.page import Page


def neighbours(page: Page) -> Figure:
    space = choose_space(page)
    typed = choose_word(page, space)
    k = page.number("k", "Neighbours", NEIGHBOURS, least=3, most=25)
    overlaps = measure_overlaps(page, space)
    cbow = space.models["cbow"].vectors
    word = find_word(cbow, typed, space.trained_on)

    models = {label: space.models[name].vectors for name, label in ARCHITECTURES.items()}
    lists = Rankings.of(models, word, k)

    notice = safe.sentences(describe(lists, word), describe_chance(overlaps, cbow.row(word)))
    return Figure(
        [Frame([lists], notice=notice)],
        maths=loss_of(space),
        code=[ranked_neighbours, *HOW_THEY_DIFFER],
    )


def describe(lists: Rankings, word: str) -> Html:
    return safe.fill(
        "The models share {shared} of the {length} nearest words to {word}; lines join those, and "
        "the rest show their rank in the other list.",
        shared=lists.shared,
        length=lists.length,
        word=safe.word(word),
    )
