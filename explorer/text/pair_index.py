"""Where each pair of neighbouring tokens stands in a text, so that a merge visits only its own.

A pair appears only when the newer of its two tokens is made, and from then on it can only become
rarer. So its places are listed once, and it is counted again only when it seems to be the
commonest.
"""

import heapq
from collections.abc import Sequence
from itertools import chain

import numpy as np

Pair = tuple[int, int]

NOTHING = -1  # It stands between chunks, and where a token was merged into the one before it.


class PairIndex:
    """`weights` says how often each chunk occurs. No pair crosses the edge of a chunk.

    >>> index = PairIndex([[1, 2, 3], [1, 2]], weights=[1, 4])
    >>> index.commonest(2)
    [((1, 2), 5), ((2, 3), 1)]
    >>> index.merge((1, 2), new_id=9)
    >>> index.commonest(2)
    [((9, 3), 1)]
    """

    def __init__(self, chunks: Sequence[Sequence[int]], weights: Sequence[int]) -> None:
        ended = chain.from_iterable([*chunk, NOTHING] for chunk in chunks)
        self.ids = np.array([NOTHING, *ended])
        self.weights = np.repeat([0, *weights], [1, *(len(chunk) + 1 for chunk in chunks)])
        everywhere = np.arange(len(self.ids))
        self.before = everywhere - 1
        self.after = everywhere + 1
        self.places: dict[Pair, np.ndarray] = {}  # Of the pair's first token, in order.
        self.queue: list[tuple[int, Pair]] = []  # Negated counts, which may be out of date.
        self._list_pairs_at(everywhere[:-1])

    def commonest(self, how_many: int) -> list[tuple[Pair, int]]:
        """Pairs with their counts. Ties go to the lower ids."""
        found: list[tuple[Pair, int]] = []
        while self.queue and len(found) < how_many:
            negated_count, pair = heapq.heappop(self.queue)
            count = int(self.weights[self._places_of(pair)].sum())
            if count == -negated_count:
                found.append((pair, count))
            elif count:
                heapq.heappush(self.queue, (-count, pair))
        for pair, count in found:
            heapq.heappush(self.queue, (-count, pair))
        return found

    def merge(self, pair: Pair, new_id: int) -> None:
        firsts = self._places_of(pair)
        if pair[0] == pair[1]:
            firsts = self._without_overlaps(firsts)
        seconds = self.after[firsts]
        self.ids[firsts] = new_id
        self.ids[seconds] = NOTHING
        self.after[firsts] = self.after[seconds]
        self.before[self.after[firsts]] = firsts
        neighbours = self.before[firsts]
        others = neighbours[self.ids[neighbours] != new_id]
        self._list_pairs_at(np.concatenate([others, firsts]))

    def _places_of(self, pair: Pair) -> np.ndarray:
        listed = self.places[pair]
        is_left = (self.ids[listed] == pair[0]) & (self.ids[self.after[listed]] == pair[1])
        self.places[pair] = listed[is_left]
        return self.places[pair]

    def _without_overlaps(self, places: np.ndarray) -> np.ndarray:
        """In "aaa", the middle letter goes to the first pair."""
        kept = []
        taken = None
        for first, second in zip(places.tolist(), self.after[places].tolist(), strict=True):
            if first != taken:
                kept.append(first)
                taken = second
        return np.array(kept)

    def _list_pairs_at(self, places: np.ndarray) -> None:
        """Sorting brings the places of each pair together."""
        places = places[(self.ids[places] != NOTHING) & (self.ids[self.after[places]] != NOTHING)]
        keys = (self.ids[places].astype(np.int64) << 32) + self.ids[self.after[places]]
        order = keys.argsort(kind="stable")
        places = places[order]
        starts = np.flatnonzero(np.diff(keys[order], prepend=NOTHING))
        counts = np.add.reduceat(self.weights[places], starts).tolist()
        lefts = self.ids[places[starts]].tolist()
        rights = self.ids[self.after[places[starts]]].tolist()
        bounds = [*starts.tolist(), len(places)]
        for number, pair in enumerate(zip(lefts, rights, strict=True)):
            self.places[pair] = places[bounds[number] : bounds[number + 1]]
            heapq.heappush(self.queue, (-counts[number], pair))
