"""Groups of passages whose vectors are alike, each named by its telling words.

The groups are found among the full vectors and not on the map, by Ward's method: it keeps joining
the two groups that are most alike. Stopping early gives narrow regions, and going on gives wide
ones.
"""

import math
from dataclasses import dataclass

import numpy as np
import regex

from explorer.analysis.map_regions import NAME_LENGTH, RegionLevel, colour_apart
from explorer.analysis.sentence_embedding import Matrix
from explorer.arrays import top_k
from explorer.operations import unit_rows
from explorer.shapes import Bool, Int
from explorer.sparse import Sparse
from explorer.views.sentences.analysis.stop_words import STOP_WORDS
from explorer.views.sentences.analysis.ward import join_alike

FITTED_ON = 2_000
MOST_WIDE = 24
MOST_ASKED = 500  # So many passages are asked whether their nearest is of their own group.
NARROW_SIZE = 20  # About so many of the fitted passages make a narrow region.
ENGLISH_FROM = 0.25  # Stop words make up more than this share of an English text.
# In another language, a word is dull if it is both short and common, or is very short.
LONG_TEXT = 1_000  # Words. In a shorter text, too few words repeat to tell.
SHORT = 4  # Letters.
DULL_SHARE = 0.002
DULL_USES = 8
VERY_SHORT = regex.compile(r"[\p{Latin}\p{Cyrillic}\p{Greek}]{1,2}")
STEM = 4  # Words that begin with the same four letters count as one in a name.

Labels = Int[np.ndarray, " passage"]


@dataclass(frozen=True)
class PassageRegions:
    wide: RegionLevel
    narrow: RegionLevel
    colours: list[int]  # For each wide region.
    typical: int  # The passage nearest to the centre of the largest region.


@dataclass(frozen=True)
class GroupAgreement:
    """How often a passage's nearest is in its own group, such as its file or its rating."""

    asked: int
    share: float
    by_chance: float  # The same for a passage that is picked at random instead.


def group_passages(vectors: Matrix, counts: Sparse, vocabulary: list[str]) -> PassageRegions:
    """`counts` says how often each passage holds each word. It is only used for the names."""
    fitted = vectors[:: math.ceil(len(vectors) / FITTED_ON)]
    wide_count = min(MOST_WIDE, round(1.2 * math.sqrt(len(fitted))), math.ceil(len(fitted) / 5))
    narrow_count = max(wide_count, len(fitted) // NARROW_SIZE)
    wide_groups, narrow_groups = join_alike(fitted, [wide_count, narrow_count])

    # Every passage goes to the nearest narrow region, and so to the wide one that holds that.
    narrow = (vectors @ _centres(fitted, narrow_groups).T).argmax(axis=1)
    wide_of_narrow = np.zeros(narrow_groups.max() + 1, dtype=int)
    wide_of_narrow[narrow_groups] = wide_groups
    wide = wide_of_narrow[narrow]

    centres = _centres(fitted, wide_groups)
    can_name = _can_name(counts, vocabulary)
    return PassageRegions(
        wide=RegionLevel(wide, telling_words(wide, counts, vocabulary, can_name, len(centres))),
        narrow=RegionLevel(
            narrow, telling_words(narrow, counts, vocabulary, can_name, len(wide_of_narrow))
        ),
        colours=colour_apart(centres),
        typical=int((vectors @ centres[np.bincount(wide).argmax()]).argmax()),
    )


def telling_words(
    labels: Labels,
    counts: Sparse,
    vocabulary: list[str],
    can_name: Bool[np.ndarray, " vocab"],
    regions: int,
) -> list[list[str]]:
    """A word tells of a region if many passages there hold it, and few elsewhere.

    With p as the share of the region's passages that hold it, and q as the share of all passages,
    its score is p × ln(p / q).
    """
    holders = counts.holders()
    names: list[list[str]] = []
    for region in range(regions):
        members = np.flatnonzero(labels == region)
        words, inside = np.unique(counts.take_rows(members).columns, return_counts=True)
        p = inside / max(len(members), 1)
        q = holders[words] / len(labels)
        scores = p * np.log(p / q)
        telling = np.flatnonzero(can_name[words] & (scores > 0))
        ranked = words[telling[np.argsort(-scores[telling], kind="stable")]]
        best = [vocabulary[word] for word in ranked[: 4 * NAME_LENGTH]]
        names.append(_name_of(best, taken=[name[0] for name in names if name]))
    return names


def nearest_passages(vectors: Matrix, chosen: int, k: int) -> list[tuple[int, float]]:
    """The k other passages with the highest cosine."""
    cosines = (vectors @ vectors[chosen]).clip(-1, 1)
    cosines[chosen] = -np.inf
    return [(int(n), float(cosines[n])) for n in top_k(cosines, min(k, len(vectors) - 1))]


def agreement(vectors: Matrix, groups: Labels) -> GroupAgreement:
    """It takes two passages or more. Of very many, an evenly spread few are asked."""
    asked = np.arange(0, len(vectors), math.ceil(len(vectors) / MOST_ASKED))
    cosines = vectors[asked] @ vectors.T
    cosines[np.arange(len(asked)), asked] = -np.inf
    is_alike = groups[cosines.argmax(axis=1)] == groups[asked]
    fellows = np.bincount(groups)[groups[asked]] - 1
    return GroupAgreement(
        len(asked), float(is_alike.mean()), float(fellows.mean() / (len(groups) - 1))
    )


def _centres(vectors: Matrix, labels: Labels) -> Matrix:
    sums = np.zeros((labels.max() + 1, vectors.shape[1]), dtype=np.float32)
    np.add.at(sums, labels, vectors)
    return unit_rows(sums)


def _can_name(counts: Sparse, vocabulary: list[str]) -> Bool[np.ndarray, " vocab"]:
    """Words such as "her" and "elle" may mark a region, but do not say what it is about."""
    is_dull = np.array([word in STOP_WORDS for word in vocabulary])
    totals = counts.column_sums()
    shares = totals / totals.sum()
    if totals.sum() >= LONG_TEXT and shares[is_dull].sum() < ENGLISH_FROM:
        is_short = np.array([len(word) <= SHORT for word in vocabulary])
        is_dull |= is_short & (shares > DULL_SHARE) & (totals >= DULL_USES)
        is_dull |= np.array([bool(VERY_SHORT.fullmatch(word)) for word in vocabulary])
    return ~is_dull & np.array([not word[:1].isdecimal() for word in vocabulary])


def _name_of(ranked: list[str], taken: list[str]) -> list[str]:
    """The best words of different stems. One that leads another name does not lead this too."""
    by_stem: dict[str, str] = {}
    for word in ranked:
        by_stem.setdefault(word[:STEM], word)
    name = list(by_stem.values())[:NAME_LENGTH]
    return sorted(name, key=lambda word: word in taken)
