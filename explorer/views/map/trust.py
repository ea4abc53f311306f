"""How far the map can be trusted: around one word, and over all."""

import numpy as np

from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Arrows, Dots, Plane, Table, bounds_of
from explorer.figures.safe import Html
from explorer.projection.distortion import Trust, explained_variance, judge
from explorer.projection.methods import METHODS, Layout
from explorer.views.common.word_spaces import find_word
from explorer.views.map.analysis.map_neighbours import MapNeighbours, check_neighbours
from explorer.views.map.projection import choose_projection, choose_word, place_words
from explorer.views.map.vector_choice import choose_vectors
from explorer.views.page import Page

RED = "7"
BLUE = "4"
KEY = "Purple: true neighbours. Red: false. Blue: true, but far"


def trust(page: Page) -> Figure:
    chosen = choose_vectors(page)
    typed = choose_word(page, chosen)
    projection = choose_projection(page)
    vectors = chosen.vectors
    word = find_word(vectors, typed, chosen.trained_on)

    placement = place_words(page, chosen, projection)
    if len(placement.rows) < 4:
        raise InputError("So few words always fit in a plane. Choose a longer text.")
    if not placement.has(vectors.row(word)):
        raise InputError(
            f"This word is not among the {len(placement.rows):,} that {METHODS[placement.method]} "
            "has placed. Choose another, or PCA."
        )
    points = projection.points_of(vectors)
    drawn = placement.layout[placement.rows]
    overall, variance = page.compute(
        ("trust", chosen.key, projection.metric, drawn.tobytes()),
        lambda: (judge(points[placement.rows], drawn), explained_variance(points[placement.rows])),
        doing="Judging the map",
    )
    rows = list(dict.fromkeys([vectors.row(word), *placement.rows.tolist()]))
    xy = placement.layout[rows]
    words = [vectors.words[row] for row in rows]
    near = check_neighbours(points[rows], xy, overall.k)

    panels = [close_up(words, xy, near, overall.k), errors(words, near)]
    return Figure(
        [Frame(panels, notice=describe(word, near, overall, placement.method))],
        notes=[measures(overall, variance), what_is_judged(near, overall)],
        maths=[work_out(overall, len(placement.rows))],
        code=[check_neighbours, judge, explained_variance],
    )


def labelled(words: list[str], xy: Layout, points: np.ndarray, colour: str) -> Dots:
    return Dots(xy[points], [words[point] for point in points], colour)


def close_up(words: list[str], xy: Layout, near: MapNeighbours, k: int) -> Plane:
    next_nearest = np.argsort(near.map_ranks)[k + 1 : 80]
    dots = [
        Dots(xy[:1], words[:1], strong=True),
        labelled(words, xy, near.kept, "accent"),
        labelled(words, xy, near.false, RED),
        labelled(words, xy, near.lost, BLUE),
        Dots(xy[next_nearest], colour="muted", hollow=True),
    ]
    return Plane(
        dots,
        [Arrows.between(xy[0], xy[near.lost], colour=BLUE, head=False, faint=True)],
        bounds=bounds_of(xy[near.map_ranks <= 3 * k]),
        title=KEY if len(near.false) else "Close up: no false neighbours",
        width=39,
    )


def errors(words: list[str], near: MapNeighbours) -> Table:
    """Each false neighbour has taken a true one's place, so the two lists are equally long."""
    rows = [
        [words[false], f"#{near.true_ranks[false]:,}", words[lost], f"#{near.map_ranks[lost]:,}"]
        for false, lost in zip(near.false, near.lost, strict=True)
    ]
    return Table(["False", "True rank", "Far away", "On the map"], rows, width=24)


def describe(word: str, near: MapNeighbours, overall: Trust, method: str) -> Html:
    over_the_map = (
        f"Over the map, {METHODS[method]} keeps {safe.percent(overall.kept)} of true neighbours: "
        "the words that are nearest when all of a vector's numbers count."
    )
    return safe.sentences(around_the_word(word, len(near.kept), overall.k), over_the_map)


def measures(overall: Trust, variance: float) -> str:
    return (
        f"The map's trustworthiness is {safe.number(overall.trustworthiness, 2)} (1 is perfect, "
        f"0.5 is chance). The best two directions hold {safe.percent(variance)} of these words' "
        "variance."
    )


def around_the_word(word: str, kept: int, k: int) -> Html:
    if k == 1:
        verb = "is" if kept else "is not"
        return safe.fill("The dot nearest to {} {} its true neighbour.", safe.word(word), verb)
    return safe.fill(
        "Of the {k} dots nearest to {word}, {kept} {are} among its true neighbours.",
        k=k,
        word=safe.word(word),
        kept=kept,
        are="is" if kept == 1 else "are",
    )


def what_is_judged(near: MapNeighbours, overall: Trust) -> str:
    return (
        f"Ranks are among the {len(near.true_ranks):,} words drawn, and the map is judged at "
        f"{overall.judged:,} of them."
    )


def work_out(overall: Trust, drawn: int) -> Latex:
    return Latex(
        r"T = 1 - \frac{2}{m k (2n - 3k - 1)} \sum_i \sum_{j \text{ near } i \text{ on the map}} "
        rf"\max(0, \text{{true rank}}_{{ij}} - k) = {overall.trustworthiness:.3f} \qquad "
        rf"m = {overall.judged},\ n = {drawn},\ k = {overall.k}"
    )
