"""A replay of word2vec's training on a real text, following a few dozen of its words.

Keeping the whole table at every moment would take tens of megabytes for each visitor. So the
model is trained again with the same settings, in smaller steps, and only the followed words' places
are kept: a few kilobytes.
"""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from explorer.analysis.map_regions import LEFT_OUT
from explorer.arrays import top_k
from explorer.embeddings.settings import Settings
from explorer.embeddings.vectors import Vectors
from explorer.embeddings.word2vec import TrainingProgress, Word2Vec
from explorer.operations import unit_rows
from explorer.projection.methods import Layout, Points
from explorer.shapes import Float, Int
from explorer.text.vocabulary import EncodedText

GROUPS = 6
GROUP_SIZE = 6
CANDIDATES = 1_000  # The groups are drawn from so many common words.
SNAPSHOTS = 300
MOST_MOMENTS = 16

Groups = Int[np.ndarray, "group member"]  # Rows of the vocabulary.


@dataclass(frozen=True)
class Moment:
    done: float  # The share of all training.
    xy: Layout  # Of the followed words, group by group.
    nearest: Int[np.ndarray, " word"]  # Each one's nearest among the others, in the full space.
    cosines: Float[np.ndarray, " word"]  # With that nearest.


def choose_groups(trained: Vectors, word: str | None = None) -> Groups:
    """Groups that end up close within and far apart. The first is `word`'s, if one is given."""
    rows = _candidates(trained)
    if word is not None:
        rows = np.array(list(dict.fromkeys([trained.row(word), *rows])))
    size = min(GROUP_SIZE, len(rows) // 2)
    directions = unit_rows(trained.unit[rows] - trained.unit[rows].mean(axis=0))
    cosines = directions @ directions.T
    np.fill_diagonal(cosines, 2)  # A word heads its own group, even if another has its vector.

    groups: list[np.ndarray] = []
    is_free = np.ones(len(rows), dtype=bool)
    while len(groups) < GROUPS and is_free.sum() >= size:
        members = top_k(np.where(is_free, cosines, -np.inf), size)
        closeness = np.take_along_axis(cosines, members, axis=1).mean(axis=1)
        to_earlier = [cosines[:, group].mean(axis=1) for group in groups]
        merit = closeness - 0.7 * np.max(to_earlier, axis=0, initial=0)
        head = 0 if word is not None and not groups else np.where(is_free, merit, -np.inf).argmax()
        groups.append(members[head])
        is_free[members[head]] = False
    return rows[np.array(groups)]


def _candidates(vectors: Vectors) -> Int[np.ndarray, " word"]:
    rows = np.arange(len(vectors))[:CANDIDATES]
    telling = [
        row
        for row in rows[min(LEFT_OUT, len(vectors) // 10) :]
        if vectors.words[row].isalpha() and len(vectors.words[row].encode()) > 2
    ]
    return np.array(telling) if len(telling) >= GROUPS * GROUP_SIZE else rows


def replay_training(
    text: EncodedText, settings: Settings, *, groups: Groups
) -> Generator[TrainingProgress, None, list[Moment]]:
    """Train, and note where the groups' words are: at the start, and as training goes on."""
    rows = groups.ravel()
    model = Word2Vec(text, settings)
    snapshots = [(0.0, model.inputs[rows])]
    for progress in model.train(reports=SNAPSHOTS // settings.epochs):
        snapshots.append((progress.done, model.inputs[rows]))
        if len(snapshots) % 10 == 0:  # The server keeps every report.
            yield progress

    moments = []
    xy = np.random.default_rng(0).normal(size=(len(rows), 2))
    for number in thin_out(len(snapshots)):
        done, matrix = snapshots[number]
        xy = move_on(unit_rows(matrix), xy)
        cosines = unit_rows(matrix) @ unit_rows(matrix).T
        np.fill_diagonal(cosines, -np.inf)
        moments.append(Moment(done, xy, cosines.argmax(axis=1), cosines.max(axis=1)))
    return moments


def thin_out(count: int) -> list[int]:
    """Most changes come early, so the later snapshots are further apart.

    >>> thin_out(3), thin_out(121)[:7], thin_out(121)[-1]
    ([0, 1, 2], [0, 1, 2, 3, 4, 5, 7], 120)
    """
    spaced = np.geomspace(1, max(count - 1, 1), MOST_MOMENTS).round().astype(int)
    return sorted({0, *spaced[spaced < count].tolist()})


def move_on(unit: Points, before: Layout) -> Layout:
    """t-SNE, begun where the last moment's ended, so that a word moves only if it has reason to."""
    from sklearn.manifold import TSNE

    model = TSNE(
        perplexity=min(10, (len(unit) - 1) / 3),
        init=(before / before.std()).astype(np.float32),
        early_exaggeration=1,
        learning_rate=2,
        max_iter=300,
        method="exact",
    )
    return model.fit_transform(unit)


def count_at_home(moment: Moment, group_size: int) -> int:
    """How many words have one of their own group as their nearest."""
    own_group = np.arange(len(moment.nearest)) // group_size
    return int((moment.nearest // group_size == own_group).sum())
