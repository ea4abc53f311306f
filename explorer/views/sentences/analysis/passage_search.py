"""Three ways to find the passages that answer a question, and the words that made each match.

Every score here is a sum with one part for each word or token of the passage. So what is marked in
a passage is no estimate: it is the score itself, taken apart.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from explorer import bundled
from explorer.analysis.sentence_embedding import (
    Matrix,
    Pooling,
    pool_tokens,
    pool_words,
    sum_words,
)
from explorer.arrays import top_k
from explorer.counts.bm25 import KeywordIndex, index_keywords
from explorer.embeddings.averaging import Averager
from explorer.models.hub.sentence_encoder import MOST_CHARACTERS, SentenceEncoder
from explorer.operations import unit_rows
from explorer.shapes import Float
from explorer.text.corpus import Corpus
from explorer.text.passages import Passages
from explorer.text.words import split_words, word_form_or_blank, word_pieces

Scores = Float[np.ndarray, " passage"]
Shares = dict[str, float]  # What each use of a word adds to a score. Unknown words are missing.


@dataclass(frozen=True)
class Piece:
    """A word as it was written, or the spaces and punctuation between two."""

    text: str
    share: float = 0.0  # Its part of the score.
    is_unknown: bool = False


@dataclass(frozen=True)
class Match:
    passage: int
    score: float
    pieces: list[Piece]  # Of a very long passage, only a stretch that holds its strongest word.

    def strongest_words(self, k: int) -> list[str]:
        """Those that added most to the score, if they added anything."""
        totals: defaultdict[str, float] = defaultdict(float)
        for piece in self.pieces:
            totals[word_form_or_blank(piece.text)] += piece.share
        adding = [word for word, total in totals.items() if word and total > 0]
        return sorted(adding, key=totals.__getitem__, reverse=True)[:k]


@dataclass(frozen=True)
class SearchResult:
    question: list[Piece]  # With each word's part of the best score.
    matches: list[Match]  # The best first.
    scores: Scores

    @property
    def unknown(self) -> list[str]:
        return list(dict.fromkeys(piece.text for piece in self.question if piece.is_unknown))


@dataclass(frozen=True, eq=False)
class AveragedPassages:
    vectors: Matrix  # Of length 1, or all zeros for a passage with no known word.
    lengths: Scores  # Of the sums, before they were scaled.


def average_passages(averager: Averager, passages: Passages) -> AveragedPassages:
    sums = sum_words(averager, passages.word_counts(), passages.corpus.packed.vocabulary)
    return AveragedPassages(unit_rows(sums), np.linalg.norm(sums, axis=1))


def index_of(passages: Passages) -> KeywordIndex:
    return index_keywords(passages.word_counts(), passages.corpus.packed.vocabulary)


def search_keywords(index: KeywordIndex, passages: Passages, question: str, k: int) -> SearchResult:
    """A passage that shares no word with the question is no match at all."""
    asked = split_words(question)
    scores = index.scores(asked)
    best = best_of(scores, k, allowed=scores > 0)

    def shares(number: int, times: Counter[str]) -> Shares:
        """A word's gain is divided among its uses."""
        gains = {word: index.gain(number, word) for word in set(asked) if times[word]}
        return {word: gains.get(word, 0.0) / count for word, count in times.items()}

    matches = [
        Match(n, float(scores[n]), _mark_passage(passages, n, shares(n, _words_of(passages, n))))
        for n in best
    ]
    known = Counter(word for word in asked if word in index.word_rows)
    of_best = shares(best[0], known) if best else {}
    return SearchResult(_mark_words(question, of_best), matches, scores)


def search_averages(
    averager: Averager, index: AveragedPassages, passages: Passages, question: str, k: int
) -> SearchResult:
    """The passages whose averaged word vectors have the highest cosine with the question's."""
    asked = pool_words(averager, question)
    scores = index.vectors @ asked.vector
    best = best_of(scores, k, allowed=(index.lengths > 0) & asked.vector.any())

    def shares(number: int) -> Shares:
        words = list(_words_of(passages, number))
        weights, vectors = averager.look_up(words)
        parts = weights * (vectors @ asked.vector) / index.lengths[number]
        return {word: float(parts[at]) for at, word in enumerate(words) if weights[at]}

    matches = [Match(n, float(scores[n]), _mark_passage(passages, n, shares(n))) for n in best]
    towards = index.vectors[best[0]] if best else np.zeros_like(asked.vector)
    return SearchResult(_mark_tokens(question, asked, towards), matches, scores)


def search_encoded(
    encoder: SentenceEncoder, vectors: Matrix, passages: Passages, question: str, k: int
) -> SearchResult:
    """The same with an encoder's vectors. It reads the best passages again, to take them apart."""
    asked = pool_tokens(encoder, question)
    scores = vectors @ asked.vector
    best = best_of(scores, k, allowed=np.full(len(scores), True))
    matches = []
    for number in best:
        text = passages.text(number, MOST_CHARACTERS)
        pieces = _mark_tokens(text, pool_tokens(encoder, text), asked.vector)
        matches.append(Match(number, float(scores[number]), pieces))
    return SearchResult(_mark_tokens(question, asked, vectors[best[0]]), matches, scores)


def usual_question(corpus: Corpus) -> str:
    """Two long words of a sentence from the middle of the text, with vectors if possible."""
    middle = len(corpus.lines) // 2
    nearby = corpus.sentences[middle : middle + 20]
    words = list(dict.fromkeys(max(nearby, key=len)[:100]))
    longest = sorted(words, key=lambda word: (word in bundled.english(), len(word)))[-2:]
    return " ".join(word[:40] for word in words if word in longest)


def best_of(scores: Scores, k: int, allowed: np.ndarray) -> list[int]:
    """Of equal scores, the earlier passage comes first."""
    candidates = np.flatnonzero(allowed)
    if not len(candidates):
        return []
    lowest = scores[candidates[top_k(scores[candidates], k)[-1]]]
    high = candidates[scores[candidates] >= lowest]
    return high[np.argsort(-scores[high], kind="stable")][:k].tolist()


def _words_of(passages: Passages, number: int) -> Counter[str]:
    vocabulary = passages.corpus.packed.vocabulary
    ids, times = np.unique(passages.word_ids(number), return_counts=True)
    return Counter({vocabulary[n]: int(count) for n, count in zip(ids, times, strict=True)})


def _mark_passage(passages: Passages, number: int, shares: Shares) -> list[Piece]:
    text = passages.text(number, MOST_CHARACTERS + 1)
    if len(text) <= MOST_CHARACTERS:
        return _mark_words(text, shares)
    strongest = max(shares, key=shares.__getitem__)
    sentences = passages.corpus.packed.sentences_with(strongest)
    first = next(each for each in sentences if each >= passages.firsts[number])
    pieces = _mark_words(passages.text(number, MOST_CHARACTERS, first=first), shares)
    opening = [Piece("… ")] if first > passages.firsts[number] else []
    return [*opening, *pieces, Piece(" …")]


def _mark_words(text: str, shares: Shares) -> list[Piece]:
    pieces = []
    for piece in word_pieces(text):
        word = word_form_or_blank(piece)
        is_unknown = bool(word) and word not in shares
        pieces.append(Piece(piece, shares.get(word, 0.0), is_unknown))
    return pieces


def _mark_tokens(text: str, pooling: Pooling, towards: np.ndarray) -> list[Piece]:
    """A word gets the parts of all its tokens. Marks such as [CLS] belong to no word."""
    pieces = word_pieces(text)
    ends = np.array(list(accumulate(map(len, pieces))))
    shares = np.zeros(len(pieces))
    unknown = np.zeros(len(pieces), dtype=bool)
    parts = pooling.shares(towards)
    for token, (start, stop) in enumerate(pooling.spans):
        if stop > start:
            piece = ends.searchsorted(stop)
            shares[piece] += parts[token]
            unknown[piece] |= not pooling.known[token]
    return list(map(Piece, pieces, shares.tolist(), unknown.tolist()))
