"""One word in several sentences: how its vector comes to differ, layer by layer."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from jaxtyping import Float
from scipy.linalg import orthogonal_procrustes

from explorer.attention.trace import Trace
from explorer.embeddings.vectors import Vectors, unit_rows
from explorer.errors import InputError
from explorer.models.interface import Model
from explorer.projection.methods import pca, project
from explorer.text.corpus import Corpus
from explorer.text.words import mark_word

REACH = 20  # Tokens that are read on each side of the word.
NEARBY = 1000  # Characters in which to look for them.

Layout = Float[np.ndarray, "point 2"]


@dataclass(frozen=True)
class Use:
    """The word in one sentence."""

    sense: int
    excerpt: str  # A few words around it.
    ids: list[int]  # What the model reads, with its special tokens.
    start: int  # The word's own tokens are ids[start:stop].
    stop: int
    is_cut: bool  # Whether some of the sentence is beyond reach.
    is_repeated: bool  # Whether the word comes again in it.

    @property
    def own_ids(self) -> tuple[int, ...]:
        return tuple(self.ids[self.start : self.stop])


@dataclass(frozen=True)
class Stage:
    """The uses as they enter the first layer, or as they leave a layer."""

    layout: Layout
    cosines: Float[np.ndarray, "use use"]
    # Means over pairs of uses. None where there is no such pair.
    overall: float
    within_senses: float | None
    between_senses: float | None


@dataclass(frozen=True)
class Neighbourhood:
    words: list[str]  # The word itself comes first.
    layout: Layout


def sentences_with(corpus: Corpus, word: str, most: int) -> list[str]:
    """The first sentences that hold it. `word` is as for `find_use`."""
    first = word.partition(" ")[0]
    holding = (
        line
        for line, words in zip(corpus.lines, corpus.sentences, strict=True)
        if first in words and f" {word} " in f" {' '.join(words)} "
    )
    return list(islice(holding, most))


def find_use(model: Model, sentence: str, word: str, sense: int = 0) -> Use | None:
    """The first use, if any. `word` is as `split_words` gives it, or several such with spaces."""
    if model.family == "translator":
        raise InputError("A translator's vectors are those of its French. Choose another model.")
    words = word.split()
    # A first word is given a space too, or it would be other tokens than in mid-sentence.
    pieces, marks = zip(*mark_word(" " + sentence.strip(), *words), strict=True)
    marked = [at for at, is_marked in enumerate(marks) if is_marked]
    if not marked:
        return None
    first, last = marked[0], marked[len(words) - 1]
    lead = "".join(pieces[:first])[-NEARBY:]
    spelling = "".join(pieces[first : last + 1])
    rest = "".join(pieces[last + 1 :])[:NEARBY]

    before = model.encode(lead.strip())
    own = model.encode(f" {spelling}" if lead.endswith(" ") else spelling)
    after = model.encode(rest)
    opening_specials = model.frame([-1]).index(-1)
    start = opening_specials + len(before[-REACH:])
    return Use(
        sense=sense,
        excerpt=_excerpt(lead, spelling, rest),
        ids=model.frame([*before[-REACH:], *own, *after[:REACH]]),
        start=start,
        stop=start + len(own),
        is_cut=max(len(before), len(after)) > REACH,
        is_repeated=len(marked) > len(words),
    )


def _excerpt(lead: str, spelling: str, rest: str) -> str:
    """The limits in characters are for scripts that have no spaces."""
    before = " ".join(lead.split()[-3:])[-30:]
    after = " ".join(rest.split()[:2])[:24]
    return f"{before} {spelling.upper()} {after}".strip().replace(" .", ".")


def compare_uses(uses: Sequence[Use], traces: Sequence[Trace]) -> list[Stage]:
    """Two uses or more, each with the trace of its ids. A word's vector is its tokens' mean."""
    vectors = [
        trace.residual[:, use.start : use.stop].mean(axis=1)
        for use, trace in zip(uses, traces, strict=True)
    ]
    directions = unit_rows(np.stack(vectors, axis=1))
    senses = np.array([use.sense for use in uses])
    pairs = ~np.eye(len(uses), dtype=bool)
    same_sense = senses[:, None] == senses

    stages = []
    for at_stage, layout in zip(directions, _aligned_layouts(directions), strict=True):
        cosines = at_stage @ at_stage.T
        overall = float(cosines[pairs].mean())
        within = _mean(cosines[pairs & same_sense])
        between = _mean(cosines[~same_sense])
        stages.append(Stage(layout, cosines, overall, within, between))
    return stages


def _aligned_layouts(directions: Float[np.ndarray, "stage use d_model"]) -> list[Layout]:
    """Each stage's PCA is turned to match the next one's, so that the points do not jump."""
    layouts = [pca(at_stage) for at_stage in directions]
    for stage in reversed(range(len(layouts) - 1)):
        turn, _ = orthogonal_procrustes(layouts[stage], layouts[stage + 1])
        layouts[stage] = layouts[stage] @ turn
    return layouts


def _mean(values: np.ndarray) -> float | None:
    return float(values.mean()) if values.size else None


def static_neighbourhood(vectors: Vectors, word: str, count: int = 9) -> Neighbourhood | None:
    """The word among its neighbours, in a model that has one vector for all its uses."""
    if word not in vectors:
        return None
    words = [word, *dict(vectors.neighbours(word, count))]
    return Neighbourhood(words, project([vectors[each] for each in words], "pca"))
