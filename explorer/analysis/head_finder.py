"""A model's heads, ranked by one of their habits."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from explorer.attention import head_scores
from explorer.attention.head_scores import Scores


@dataclass(frozen=True)
class RankedHead:
    layer: int
    head: int
    label: str
    scores: dict[str, float]  # For each of `head_scores.KINDS`.


@dataclass(frozen=True)
class HeadRanking:
    kind: str
    heads: list[RankedHead]  # All of them, the highest first.
    passing: int  # How many reach this kind's threshold.


def rank_heads(profile: Mapping[str, Scores], kind: str) -> HeadRanking:
    """`profile` is what `probes.profile` measured.

    Scores are judged to the two decimals that are shown, so that a 0.30 never falls short of 0.3.
    """
    heads = []
    for layer, head in np.ndindex(*profile[kind].shape):
        scores = {name: round(float(each[layer, head]), 2) for name, each in profile.items()}
        heads.append(RankedHead(layer, head, head_scores.label(scores), scores))
    heads.sort(key=lambda each: -profile[kind][each.layer, each.head])
    passing = sum(each.scores[kind] >= head_scores.THRESHOLDS[kind] for each in heads)
    return HeadRanking(kind, heads, passing)
