"""One word in several sentences: how its vector comes to differ, layer by layer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import regex
from jaxtyping import Float
from scipy.linalg import orthogonal_procrustes

from explorer.attention.trace import Trace
from explorer.embeddings.vectors import Vectors, unit_rows
from explorer.models.interface import Model
from explorer.projection.methods import pca, project

REACH = 20  # Tokens that are read on each side of the word.

Layout = Float[np.ndarray, "point 2"]


@dataclass(frozen=True)
class Use:
    """The word in one sentence."""

    sense: int
    excerpt: str  # A few words around it.
    ids: list[int]  # What the model reads, with its special tokens.
    start: int  # The word's own tokens are ids[start:stop].
    stop: int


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


def find_use(model: Model, sentence: str, word: str, sense: int = 0) -> Use | None:
    """The first use of the word in the sentence, if there is one."""
    line = " " + sentence.strip()
    match = word and regex.search(rf"(?i)\b{regex.escape(word)}\b", line)
    if not match:
        return None
    lead, spelling, rest = line[: match.start()], match[0], line[match.end() :]
    own = model.encode(f" {spelling}" if lead.endswith(" ") else spelling)[:REACH]
    before = model.encode(lead.strip())[-REACH:]
    after = model.encode(rest)[:REACH]
    opening_specials = model.frame([-1]).index(-1)
    start = opening_specials + len(before)
    around = [*lead.split()[-3:], spelling.upper(), *rest.split()[:2]]
    return Use(
        sense=sense,
        excerpt=" ".join(around).replace(" .", "."),
        ids=model.frame([*before, *own, *after]),
        start=start,
        stop=start + len(own),
    )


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
