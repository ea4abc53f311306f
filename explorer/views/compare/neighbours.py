"""One word's neighbours in the two models, side by side."""

from explorer import bundled
from explorer.embeddings.comparison import MOST_NEIGHBOURS, NEIGHBOURS, ranked_neighbours
from explorer.embeddings.settings import ARCHITECTURES
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.rankings import Rankings
from explorer.figures.safe import Html
from explorer.views.common.word_spaces import WordSpace, choose_space, find_word
from explorer.views.compare.both_models import (
    HOW_THEY_DIFFER,
    choose_word,
    for_scale,
    loss_of,
    train_second_seeds,
)
from explorer.views.page import Page


def neighbours(page: Page) -> Figure:
    space = choose_space(page)
    typed = choose_word(page, space)
    k = page.number("k", "Neighbours", NEIGHBOURS, least=3, most=MOST_NEIGHBOURS)
    word = find_word(space.models["cbow"].vectors, typed, space.trained_on)

    models = {label: space.models[name].vectors for name, label in ARCHITECTURES.items()}
    lists = Rankings.of(models, word, k)

    notice = safe.sentences(describe(lists, word), describe_chance(page, space, word, lists.length))
    return Figure(
        [Frame([lists], notice=notice)],
        notes=[
            "A word that is in one list only shows its rank in the other model. A seed sets the "
            "random numbers that training starts from, so two seeds show what chance alone does."
        ],
        maths=loss_of(space),
        code=[ranked_neighbours, *HOW_THEY_DIFFER],
    )


def describe(lists: Rankings, word: str) -> Html:
    if lists.length == 1:
        return safe.fill(
            "Only one other word has a vector, so both put it next to {}.", safe.word(word)
        )
    if lists.shared == 0:
        template = "The models share none of the {length} nearest words to {word}."
    elif lists.shared == lists.length:
        template = "The models share all {length} of the nearest words to {word}; lines join them."
    else:
        template = (
            "The models share {shared} of the {length} nearest words to {word}; lines join those."
        )
    return safe.fill(template, shared=lists.shared, length=lists.length, word=safe.word(word))


def describe_chance(page: Page, space: WordSpace, word: str, k: int) -> str:
    """How many of the same k words two seeds of one model share."""
    again = second_lists(page, space, word, k)
    shared = {}
    for name, second in again.items():
        first = dict(space.models[name].vectors.neighbours(word, k))
        shared[name] = len(first.keys() & second)
    return for_scale(shared, k)


def second_lists(page: Page, space: WordSpace, word: str, k: int) -> dict[str, list[str]]:
    """The word's neighbours from another seed. The bundled lists are recorded."""
    if space.trained_on is not None:
        models = train_second_seeds(page, space.trained_on)
        return {name: [*dict(each.vectors.neighbours(word, k))] for name, each in models.items()}
    vectors = space.models["cbow"].vectors
    return {
        name: [vectors.words[row] for row in table[vectors.row(word), :k]]
        for name, table in bundled.second_seeds().items()
    }
