"""Which entries a query means.

Each word of the query counts by how rare it is, as in TF-IDF, and by where an entry has it: in a
name, in its question, or only in passing. An entry gains more if the query is one of its names.
"""

import difflib
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from explorer.finder.entries import Entry
from explorer.finder.spelling import stem, without_filler, words_in

# What a word is worth in each part of an entry.
IN_NAME, IN_OTHER_NAME, IN_PLACE, IN_ABOUT, IN_BACKGROUND = 1.0, 0.9, 0.8, 0.6, 0.25
FOR_A_LESSON = 0.7  # It touches on many things, and a view or a term is about one.
COMPLETED = 0.8  # What is left of that, if the query has only the word's beginning.
LEAST_LIKENESS = 0.8  # Between a misspelling and its word, by difflib's ratio.
LEAST_COVERED = 0.5  # The share of the query, by rarity, that a hit needs unless it is named.
LEAST_OF_BEST = 0.3  # A hit with less than this share of the best one's score is left out.
MOST_LETTERS = 200

Readings = Mapping[str, float]  # The stems that one word of a query may mean, and how surely.


@dataclass(frozen=True)
class Found:
    hits: Sequence[Entry]  # The best first.
    corrected: Mapping[str, str]  # What each misspelt word was taken for.
    unknown: Sequence[str]  # The query's words that no entry has.


@dataclass(frozen=True)
class _Indexed:
    entry: Entry
    worth: Mapping[str, float]  # Of each stem in it.
    names: Sequence[tuple[frozenset[str], float]]  # Each name's stems, and its worth.


def _names_of(entry: Entry) -> list[tuple[str, float]]:
    return [(entry.name, IN_NAME), *((name, IN_OTHER_NAME) for name in entry.words)]


def _texts_of(entry: Entry) -> list[tuple[str, float]]:
    """A term's place is only where it links to, and says nothing of the term."""
    place = entry.place if entry.kind == "view" else ""
    rest = [(entry.about, IN_ABOUT), (place, IN_PLACE), (entry.background, IN_BACKGROUND)]
    return [*_names_of(entry), *rest]


def _stems_in(text: str) -> frozenset[str]:
    return frozenset(map(stem, without_filler(words_in(text))))


def _index(entry: Entry) -> _Indexed:
    worth: dict[str, float] = {}
    # One entry may write as "layernorm" what another calls "layer norm".
    run_together = [("".join(words_in(name)), value) for name, value in _names_of(entry)]
    for text, value in [*_texts_of(entry), *run_together]:
        for each in map(stem, set(words_in(text))):
            worth[each] = max(value, worth.get(each, 0))
    names = [*_names_of(entry), *run_together, (entry.about, IN_ABOUT)]
    stemmed = [(stems, value) for name, value in names if (stems := _stems_in(name))]
    return _Indexed(entry, worth, stemmed)


@dataclass(frozen=True)
class _Query:
    words: Sequence[Readings]
    shares: Sequence[float]  # How much each word counts. They add up to 1.

    def score(self, indexed: _Indexed) -> float:
        met = self._met_by(indexed.worth)
        covered = self._weigh([each > 0 for each in met])
        is_named = any(self._has_all(name) for name, _ in indexed.names)
        if covered < LEAST_COVERED and not is_named:
            return 0
        naming = max((worth * self._likeness(name) for name, worth in indexed.names), default=0)
        score = covered * (self._weigh(met) + naming)
        return FOR_A_LESSON * score if indexed.entry.kind == "lesson" else score

    def _met_by(self, worth: Mapping[str, float]) -> list[float]:
        """For each word, the most that one of its readings is worth."""
        return [
            max((sureness * worth.get(each, 0) for each, sureness in word.items()), default=0)
            for word in self.words
        ]

    def _weigh(self, values: Sequence[float]) -> float:
        return sum(share * value for share, value in zip(self.shares, values, strict=True))

    def _has_all(self, name: frozenset[str]) -> bool:
        return all(any(word.get(each) == 1 for word in self.words) for each in name)

    def _likeness(self, name: frozenset[str]) -> float:
        """The share of the query that is in the name, times the share of the name asked for."""
        met = self._met_by(dict.fromkeys(name, 1))
        return self._weigh(met) * min(sum(met) / len(name), 1)


class Finder:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._indexed = [_index(entry) for entry in entries]
        self._counts = Counter(each for indexed in self._indexed for each in indexed.worth)
        # How names may be typed without their spaces, as "layernorm" is. Single words come last,
        # so that they win.
        texts = [words_in(text) for entry in entries for text, _ in _names_of(entry)]
        texts += [words_in(entry.place) for entry in entries]
        runs = [each[at : at + n] for n in (3, 2) for each in texts for at in range(len(each))]
        self._words = {word for each in entries for word in words_in(each.about)}
        self._words |= {word for each in texts for word in each}
        self._spelt = {"".join(run): run for run in runs} | {word: [word] for word in self._words}

    def search(self, query: str) -> Found:
        typed = without_filler(self._join_split_words(words_in(query[:MOST_LETTERS])))
        mended = {word: self._mend(word) for word in typed}
        words = [word for meant in mended.values() for word in meant]
        wanted = [self._readings(word) for word in without_filler(words)]
        scores = self._scores(wanted)
        # The sort is stable, so equal hits stay in the order of the course.
        order = sorted(range(len(scores)), key=lambda at: -scores[at])
        least = LEAST_OF_BEST * max(scores)
        return Found(
            [self._indexed[at].entry for at in order if scores[at] > least],
            {word: " ".join(meant) for word, meant in mended.items() if "".join(meant) != word},
            [word for word in words if not self._readings(word)],
        )

    def _join_split_words(self, words: list[str]) -> list[str]:
        """As "soft max" becomes "softmax"."""
        joined: list[str] = []
        for word in words:
            if joined and joined[-1] + word in self._words and len(joined[-1]) > 1:
                joined[-1] += word
            else:
                joined.append(word)
        return joined

    def _mend(self, word: str) -> list[str]:
        """The words that were meant by one that is run together or misspelt."""
        for spelling in (word, word.removesuffix("s")):
            if spelling in self._spelt:
                return [word] if self._spelt[spelling] == [spelling] else self._spelt[spelling]
        if self._readings(word) or len(word) < 3:
            return [word]
        # Few people miss the first letter, and "bread" is no slip for "read".
        alike = [each for each in self._spelt if each[0] == word[0]]
        alike = [each for each in alike if abs(len(each) - len(word)) <= 1 + len(word) // 8]
        swapped = [word[:at] + word[at : at + 2][::-1] + word[at + 2 :] for at in range(len(word))]
        near = [each for each in swapped if each in self._words]
        if len(word) > 3:
            near += difflib.get_close_matches(word, alike, n=1, cutoff=LEAST_LIKENESS)
        return self._spelt[near[0]] if near else [word]

    def _readings(self, word: str) -> Readings:
        """The word itself, and any that it begins, since the visitor may still be typing."""
        is_whole = word in self._words
        longer = [] if is_whole and len(word) < 4 else self._words
        sureness = COMPLETED / 2 if is_whole else COMPLETED
        readings = {stem(each): sureness for each in longer if each.startswith(word)}
        return readings | ({stem(word): 1.0} if stem(word) in self._counts else {})

    def _rarity(self, readings: Readings) -> float:
        """A word that nothing has is the rarest, so "diffusion models" finds no other models."""
        surest = max(readings.values(), default=0)
        count = sum(self._counts[each] for each in readings if readings[each] == surest)
        return math.log(1 + len(self._indexed) / (1 + count))

    def _scores(self, wanted: Sequence[Readings]) -> list[float]:
        rarities = [self._rarity(readings) for readings in wanted]
        query = _Query(wanted, [rarity / sum(rarities) for rarity in rarities])
        return [query.score(each) for each in self._indexed]
