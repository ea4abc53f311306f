"""A word's collocates: the words that stand close to it, more than their frequency explains."""

from dataclasses import dataclass

import numpy as np

from explorer.text.vocabulary import EncodedText

REACH = 3  # Words on each side, within the sentence.
FEWEST_MEETINGS = 2


@dataclass(frozen=True)
class Collocate:
    word: str
    meetings: int  # How many of its uses are within reach of the chosen word.
    dice: float


def find_collocates(text: EncodedText, row: int, most: int) -> list[Collocate]:
    """The highest by Dice's coefficient, which is low for "the", since that meets every word."""
    places = np.flatnonzero(text.ids == row)[:, None]
    sentences = np.searchsorted(text.bounds, places, side="right") - 1
    around = places + np.arange(-REACH, REACH + 1)
    is_inside = (around >= text.bounds[sentences]) & (around < text.bounds[sentences + 1])
    near = text.ids[np.unique(around[is_inside])]
    others, meetings = np.unique_counts(near[near != row])

    dice = 2 * meetings / (text.counts[row] + text.counts[others])
    ranked = [at for at in np.argsort(-dice, kind="stable") if meetings[at] >= FEWEST_MEETINGS]
    return [
        Collocate(text.words[others[at]], int(meetings[at]), float(dice[at]))
        for at in ranked[:most]
    ]
