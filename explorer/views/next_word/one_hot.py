"""Why embeddings? The distances between words as ids, as one-hot vectors, and as learned."""

from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Axis, Heat
from explorer.figures.safe import Html
from explorer.views.common.passages import choose_text
from explorer.views.common.word_tokens import list_tokens
from explorer.views.next_word.analysis.word_network import (
    WordDistances,
    distances_between,
    measure_distances,
)
from explorer.views.next_word.experiments import WORDS_TO_COMPARE
from explorer.views.page import Page


def one_hot(page: Page) -> Figure:
    model = page.model("feedforward")
    text = choose_text(page, WORDS_TO_COMPARE, label="A few words")

    result = measure_distances(model, text)

    return Figure(
        [Frame(distance_tables(result), notice=describe(result))],
        notes=explain_left_out(result),
        maths=[work_out(result)],
        code=[measure_distances, distances_between],
    )


def distance_tables(result: WordDistances) -> list[Heat]:
    words = Axis(result.words)
    with_ids = [f"{word} {number}" for word, number in zip(result.words, result.ids, strict=True)]
    ids = Heat(
        result.between_ids,
        rows=Axis(with_ids),
        columns=words,
        quantity="distance",
        limit=float(result.between_ids.max()),
        digits=0,
        title="Distances between ids: places in a list",
    )
    vectors = {
        "One-hot vectors: a single 1 among 0s": result.between_one_hots,
        "Learned vectors, scaled to length 1": result.between_embeddings,
    }
    others = [
        Heat(distances, rows=words, columns=words, quantity="distance", limit=1.5, title=title)
        for title, distances in vectors.items()
    ]
    return [ids, *others]


def describe(result: WordDistances) -> Html:
    return safe.fill(
        "Ids put {by_id} closest, but an id is only a place in a list. One-hot vectors put all "
        "pairs equally far apart. Learned vectors put {learned} closest.",
        by_id=name_pair(result.closest(result.between_ids)),
        learned=name_pair(result.closest(result.between_embeddings)),
    )


def name_pair(pair: tuple[str, str]) -> Html:
    return safe.join(map(safe.word, pair), " and ")


def explain_left_out(result: WordDistances) -> list[Html]:
    reasons = {
        "since the model knows only the common words of English children's stories": result.unknown,
        f"since there is room for {len(result.words)} words": result.beyond_limit,
    }
    return [
        safe.fill("Left out, {reason}: {words}.", reason=reason, words=list_tokens(words))
        for reason, words in reasons.items()
        if words
    ]


def work_out(result: WordDistances) -> Latex:
    return Latex(
        r"\lVert (1, 0, 0, \dots) - (0, 1, 0, \dots) \rVert = \sqrt{1^2 + 1^2} = "
        f"{result.between_one_hots[0, 1]:.4f}"
    )
