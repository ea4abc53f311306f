"""Byte-level byte-pair encoding (Sennrich et al. 2016; Radford et al. 2019).

Start from the 256 bytes, so that any text has an encoding. Then, again and again, give the
commonest adjacent pair a new id. Merges never cross the edge of a chunk (a word with the space
before it, a digit, a run of punctuation), so "dog." and "dog!" share the token " dog".

>>> tokenizer = Tokenizer.train(["low lower lowest"], vocab_size=259)
>>> tokenizer.labels(tokenizer.encode("slow"))
['s', 'low']
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import regex

from explorer.text.pair_index import Pair, PairIndex

BYTES = 256
RIVALS = 9
START_LABEL = "<start>"
LONGEST_PIECE = (
    4096  # Bytes. Each merge can double a piece, so a short file could ask for any size.
)
# Runs are capped, or a megabyte without a space would be one chunk and take minutes to merge.
CHUNK = regex.compile(
    r"['’](?:s|t|d|m|ll|re|ve)\b| ?[\p{L}\p{M}]{1,40}| ?\p{N}| ?[^\s\p{L}\p{M}\p{N}]{1,40}|\s"
)


@dataclass(frozen=True)
class Merge:
    pair: Pair
    count: int
    rivals: Sequence[tuple[Pair, int]] = ()  # The commonest pairs at the time, this one first.


def merge_pair(ids: Sequence[int], pair: Pair, new_id: int) -> list[int]:
    """Replace each occurrence of `pair`, from the left.

    >>> merge_pair([1, 2, 3, 1, 2], (1, 2), 9)
    [9, 3, 9]
    """
    merged: list[int] = []
    for token in ids:
        if merged and (merged[-1], token) == pair:
            merged[-1] = new_id
        else:
            merged.append(token)
    return merged


def learn_merges_plainly(texts: Iterable[str]) -> Iterator[Merge]:
    """Count every adjacent pair, merge the commonest, and count again. Ties go to the lower ids.

    >>> list(learn_merges_plainly(["banana"]))
    [Merge(pair=(97, 110), count=2, rivals=())]
    """
    chunks = [list(_to_bytes(chunk)) for text in texts for chunk in CHUNK.findall(text)]
    new_id = BYTES
    while counts := Counter(pair for ids in chunks for pair in pairwise(ids)):
        best = max(sorted(counts), key=lambda pair: counts[pair])
        if counts[best] < 2:
            return
        yield Merge(best, counts[best])
        chunks = [merge_pair(ids, best, new_id) for ids in chunks]
        new_id += 1


def learn_merges(texts: Iterable[str], with_rivals: int = 0) -> Iterator[Merge]:
    """The merges of `learn_merges_plainly`, without counting the whole text again after each.

    Each distinct chunk is kept once, and a merge revisits only the places that hold its pair.
    The first `with_rivals` merges also say which pairs came next.
    """
    chunk_counts = Counter(chunk for text in texts for chunk in CHUNK.findall(text))
    chunks = [list(_to_bytes(chunk)) for chunk in chunk_counts]
    return merge_commonest(chunks, list(chunk_counts.values()), BYTES, with_rivals)


def merge_commonest(
    chunks: list[list[int]], weights: Sequence[int], first_id: int, with_rivals: int = 0
) -> Iterator[Merge]:
    """`weights` says how often each chunk occurs. New ids begin at `first_id`."""
    index = PairIndex(chunks, weights)
    new_id = first_id
    while commonest := index.commonest(1):
        best, count = commonest[0]
        if count < 2:
            return
        rivals = index.commonest(RIVALS) if new_id < first_id + with_rivals else []
        yield Merge(best, count, tuple(rivals))
        index.merge(best, new_id)
        new_id += 1


class Tokenizer:
    """Ids 0 to 255 are bytes, then comes one id for each merge, and last the special tokens.

    No text encodes to a special token. The first of them starts every sequence.
    """

    chunk = CHUNK

    def __init__(self, merges: Sequence[Pair], specials: Sequence[str] = (START_LABEL,)) -> None:
        self.pieces = self.first_pieces()
        self.merges = {pair: new_id for new_id, pair in enumerate(merges, start=len(self.pieces))}
        for left, right in merges:
            self.pieces.append(self.pieces[left] + self.pieces[right])
            if min(left, right) < 0 or len(self.pieces[-1]) > LONGEST_PIECE:
                raise ValueError(f"no text gives the merge of {left} and {right}")
        self.start_id = len(self.pieces)
        self.specials = dict(enumerate(specials, start=self.start_id))
        self.pieces += [b""] * len(specials)

    def __len__(self) -> int:
        return len(self.pieces)

    def first_pieces(self) -> list[bytes]:
        """What the tokens stand for before any merge."""
        return [bytes([byte]) for byte in range(BYTES)]

    def first_ids(self, chunk: str) -> list[int]:
        return list(_to_bytes(chunk))

    def unknown_in(self, text: str) -> list[str]:
        """The characters that it cannot spell. Bytes can spell them all."""
        return []

    @classmethod
    def train(cls, texts: Iterable[str], vocab_size: int) -> "Tokenizer":
        return cls([merge.pair for merge in islice(learn_merges(texts), vocab_size - BYTES - 1)])

    def encode(self, text: str) -> list[int]:
        return next(self.encode_all([text]))

    def encode_all(self, texts: Iterable[str]) -> Iterator[list[int]]:
        """`encode` for many texts, working out each distinct chunk only once."""
        encode_chunk = lru_cache(maxsize=None)(self._encode_chunk)
        for text in texts:
            yield [token for chunk in self.chunk.findall(text) for token in encode_chunk(chunk)]

    def _encode_chunk(self, chunk: str) -> list[int]:
        """Replay the merges in the order in which they were learned."""
        ids = self.first_ids(chunk)
        while known := [pair for pair in pairwise(ids) if pair in self.merges]:
            earliest = min(known, key=self.merges.__getitem__)
            ids = merge_pair(ids, earliest, self.merges[earliest])
        return ids

    def decode(self, ids: Iterable[int]) -> str:
        """The text of `ids`. Bytes that do not make a whole character are left out."""
        return b"".join(self.pieces[token] for token in ids).decode("utf-8", errors="ignore")

    def label(self, token: int) -> str:
        """One token on its own. A stray part of a character is shown as its bytes."""
        if token in self.specials:
            return self.specials[token]
        return readable([self.pieces[token]])[0]

    def labels(self, ids: Sequence[int]) -> list[str]:
        """Readable text for each token of a sequence. A shared character says which part it is.

        >>> Tokenizer([]).labels(list("né".encode()))
        ['n', 'é(1/2)', 'é(2/2)']
        """
        labels = readable([self.pieces[token] for token in ids])
        return [self.specials.get(token, label) for token, label in zip(ids, labels, strict=True)]

    def fields(self) -> dict[str, object]:
        """What its file holds."""
        return {"merges": list(self.merges), "specials": list(self.specials.values())}

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(self.fields()) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> "Tokenizer":
        return cls.from_fields(json.loads(path.read_bytes()))

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any]) -> "Tokenizer":
        merges = [(left, right) for left, right in fields["merges"]]
        return cls(merges, fields.get("specials", [START_LABEL]))


def readable(pieces: Sequence[bytes]) -> list[str]:
    r"""Each piece of a UTF-8 text as text, though characters may lie across their edges.

    >>> readable([b" \xd0", b"!"])
    [' [byte:208]', '!']
    """
    with suppress(UnicodeDecodeError):  # Most texts have no such character.
        return [piece.decode() for piece in pieces]
    owners = [position for position, piece in enumerate(pieces) for _ in piece]
    labels = [""] * len(pieces)
    offset = 0
    for character in b"".join(pieces).decode("utf-8", errors="surrogateescape"):
        raw = character.encode("utf-8", errors="surrogateescape")
        is_stray = len(raw) == 1 and not character.isascii()
        shown = f"[byte:{raw[0]}]" if is_stray else character
        sharers = sorted(set(owners[offset : offset + len(raw)]))
        for part, position in enumerate(sharers, start=1):
            labels[position] += f"{shown}({part}/{len(sharers)})" if sharers[1:] else shown
        offset += len(raw)
    return labels


def _to_bytes(text: str) -> bytes:
    return text.encode("utf-8", errors="replace")
