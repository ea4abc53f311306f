"""CBOW against skip-gram, with two seeds of one model as the measure of chance."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from explorer.charts import palette
from explorer.embeddings import comparison, step
from explorer.embeddings.comparison import NEIGHBOURS
from explorer.embeddings.settings import ARCHITECTURES
from explorer.embeddings.vectors import Vectors
from explorer.projection.methods import pca
from explorer.ui import address, bundled, cache, controls, formulas, parts, safe, spaces
from explorer.ui.figures import board, rankings
from explorer.ui.figures.panels import Arrows, Click, Dots, Plane, Table
from explorer.ui.parts import Folds

AMONG = {"500": "500", "2000": "2,000", "10000": "10,000", "30000": "30,000"}
K = address.whole("k", NEIGHBOURS, 3, 25)


@dataclass(frozen=True)
class Pair:
    space: spaces.Space
    param: address.Param[str]
    word: str | None
    cbow: Vectors
    skipgram: Vectors
    overlaps: np.ndarray
    chance: dict[str, np.ndarray]  # Overlaps with a second seed. Empty while that trains.

    @property
    def taken(self) -> float:
        return 22.8 + self.space.about_height + 3 * (not self.chance)

    def baseline(self, rows: int | np.ndarray) -> str:
        if not self.chance:
            return ""
        means = [f"{np.mean(each[rows]):.1f}".removesuffix(".0") for each in self.chance.values()]
        return "For scale, two seeds of CBOW share {} of 10, and two of skip-gram {}.".format(
            *means
        )


def on_pair(
    show: Callable[[Pair], None], *code: Callable[..., object]
) -> Callable[[], Folds | None]:
    def view() -> Folds | None:
        row = controls.row()
        with row:
            open_space = spaces.choose()
        if (space := open_space()) is None:
            return None
        space.explain()
        param = address.text("word", space.example_word("coffee"))
        with row:
            if show is show_disagreements:
                controls.buttons("Among the commonest", address.choice("among", AMONG, "2000"))
            else:
                controls.text("Word", param)
            if show is show_neighbours:
                controls.number("Neighbours", K)
        cbow, skipgram = space.models.values()
        word = spaces.find_word(cbow.vectors, param, None if space.is_bundled else space.corpus)
        twins = spaces.second_seeds(space)
        overlaps, chance = cache.shared.compute(
            ("overlaps", space.key, bool(twins)),
            lambda: (
                comparison.overlap(cbow.neighbours, skipgram.neighbours),
                {
                    name: comparison.overlap(space.models[name].neighbours, table)
                    for name, table in twins.items()
                },
            ),
        )
        show(Pair(space, param, word, cbow.vectors, skipgram.vectors, overlaps, chance))
        negatives = bundled.card("cbow").config["negatives"]
        if space.corpus and not space.is_bundled:
            negatives = spaces.settings_for(space.corpus, "cbow").negatives
        return Folds(
            partial(formulas.word2vec_loss, negatives),
            [*code, step.cbow_examples, step.skipgram_examples],
        )

    return view


def show_neighbours(pair: Pair) -> None:
    if (word := pair.word) is None:
        return
    lists = rankings.show(
        {"CBOW": pair.cbow, "Skip-gram": pair.skipgram}, word, K.get(), pair.param, taken=pair.taken
    )
    shared = sum(each.other_rank <= len(lists[0]) for each in lists[0])
    parts.notice(
        "The models share {} of the {} nearest words to {}; lines join those, and the rest show "
        "their rank in the other list. {}",
        shared, len(lists[0]), safe.word(word), pair.baseline(pair.cbow.row(word)),
    )  # fmt: skip


def show_frequency(pair: Pair) -> None:
    from explorer.charts.comparison import overlap_by_frequency

    vectors, rows = pair.cbow, pair.space.rows
    assert vectors.counts is not None
    series = {"CBOW with skip-gram": pair.overlaps} | {
        f"{ARCHITECTURES[name]}, two seeds": each for name, each in pair.chance.items()
    }
    bands = {
        name: comparison.frequency_bands(vectors.counts[rows], each[rows])
        for name, each in series.items()
    }
    marked = None
    if pair.word:
        row = vectors.row(pair.word)
        marked = safe.shorten(pair.word), int(vectors.counts[row]), int(pair.overlaps[row])
    parts.chart(overlap_by_frequency(bands, marked), "Shared neighbours against word frequency")
    between = bands["CBOW with skip-gram"]
    parts.notice(
        "On average the models share {:.1f} of a word's {} neighbours: {:.1f} for the rarest "
        "words and {:.1f} for the commonest (the band holds the middle half of them). {}",
        float(pair.overlaps[rows].mean()), min(NEIGHBOURS, len(vectors) - 1),
        between[0].mean, between[-1].mean, pair.baseline(rows),
    )  # fmt: skip


def is_wordy(word: str) -> bool:
    """Numbers and initials have no meaning to agree on, and would fill the table."""
    return not (word.isascii() and (len(word) < 3 or any(c.isdigit() for c in word)))


def show_disagreements(pair: Pair) -> None:
    space, words = pair.space, pair.cbow.words
    among = int(address.choice("among", AMONG, "2000").get())
    rows = np.array([row for row in space.rows[:among] if is_wordy(words[row])] or space.rows)
    worst = rows[np.argsort(pair.overlaps[rows], kind="stable")[:9]]
    lines = [
        [
            words[row],
            str(pair.overlaps[row]),
            " and ".join(str(each[row]) for each in pair.chance.values()) or "…",
            *(
                ", ".join(words[n] for n in model.neighbours[row, :3])
                for model in space.models.values()
            ),
        ]
        for row in worst
    ]
    clicks = [
        Click(pair.param, [words[row] for row in worst]),
        Click(address.text("view", "disagree"), ["neighbours"]),
    ]
    headings = [
        "Word (click to open)",
        f"Shared, of {NEIGHBOURS}",
        "Between seeds",
        "CBOW's nearest",
        "Skip-gram's nearest",
    ]
    board.show(Table(headings, lines, clicks=clicks), taken=pair.taken)
    parts.notice(
        "{:,} of these {:,} words share at most 2 neighbours; the mean is {:.1f}. {}",
        int((pair.overlaps[rows] <= 2).sum()),
        len(rows),
        float(pair.overlaps[rows].mean()),
        pair.baseline(rows),
    )


def show_aligned(pair: Pair) -> None:
    if (word := pair.word) is None:
        return
    turn = cache.shared.compute(
        ("aligned", pair.space.key), partial(comparison.align, pair.cbow, pair.skipgram)
    )
    words = list(
        dict.fromkeys(
            [word, *dict(pair.cbow.neighbours(word, 9)), *dict(pair.skipgram.neighbours(word, 9))]
        )
    )
    rows = [pair.cbow.row(each) for each in words]
    turned, fixed = pair.cbow.unit[rows] @ turn, pair.skipgram.unit[rows]
    # Each neighbourhood is centred, or the gap between the two would be all that PCA showed.
    first, second = np.split(
        pca(np.vstack([turned - turned.mean(axis=0), fixed - fixed.mean(axis=0)])), 2
    )
    cosines = (turned * fixed).sum(axis=1)
    dots = [
        Dots(second[:1], words[:1], "accent", True),
        Dots(second[1:], words[1:], palette.MODELS["skipgram"]),
        Dots(first, colour=palette.MODELS["cbow"], hollow=True),
    ]
    title = "Filled: skip-gram. Hollow: CBOW, turned to fit. A line joins a word's two points"
    board.show(
        Plane(
            dots, [Arrows.between(first, second, head=False, faint=True)], equal=False, title=title
        ),
        taken=pair.taken,
    )
    before = float((pair.cbow.unit[:5000] * pair.skipgram.unit[:5000]).sum(axis=1).mean())
    after = float((pair.cbow.unit[:5000] @ turn * pair.skipgram.unit[:5000]).sum(axis=1).mean())
    parts.notice(
        "As trained, a common word's two vectors have a mean cosine of {}. One rotation of the "
        "whole space (Procrustes) brings that to {:.2f}, and changes no neighbour. Here {} agrees "
        "least, at {:.2f}.",
        safe.number(before, 2),
        after,
        safe.word(words[int(cosines.argmin())]),
        float(cosines.min()),
    )
