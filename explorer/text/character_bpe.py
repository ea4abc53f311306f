"""Byte-pair encoding that starts from a text's characters, so no token is part of one.

Bytes suit English. In Russian, Hindi or Chinese a character has several, and a small vocabulary
would cut through it. A character here is what a reader sees as one (Unicode's grapheme cluster),
so a consonant keeps its vowel sign. The price is that a character which the text never used has
no token of its own, and is read as <unk>.

>>> tokenizer = CharacterTokenizer.learn("мама мыла раму", merges=1)
>>> tokenizer.labels(tokenizer.encode("маму!"))
['ма', 'м', 'у', '<unk>']
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

import regex

from explorer.text.bpe import Pair, Tokenizer, merge_commonest

UNKNOWN_ID = 0
UNKNOWN_LABEL = "<unk>"
UNKNOWN_TEXT = "□"  # What stands for it when tokens are turned back into text.
MOST_CHARACTERS = 8000  # More than a long Chinese novel uses. The rarest beyond are unknown.
LONGEST_CHARACTER = 64  # Bytes. A letter can be given any number of accents.
MERGES_LEARNED_FROM = 400_000  # Characters. The commonest pairs have shown themselves by then.

CHARACTER = regex.compile(r"\X")
# The chunks of `bpe.CHUNK`, counted in whole characters.
CHUNK = regex.compile(r" ?(?:(?=\p{L})\X){1,40}| ?(?=\p{N})\X| ?(?:(?![\s\p{L}\p{N}])\X){1,40}|\X")


class CharacterTokenizer(Tokenizer):
    """Id 0 is the unknown character. Then come the alphabet, the merges and the start token."""

    chunk = CHUNK

    def __init__(self, alphabet: Sequence[str], merges: Sequence[Pair] = ()) -> None:
        self.alphabet = {character: number for number, character in enumerate(alphabet, start=1)}
        super().__init__(merges)

    @classmethod
    def learn(cls, text: str, merges: int, *, also_spell: str = "") -> "CharacterTokenizer":
        """The characters of `also_spell` join the alphabet, but its pairs are not counted."""
        counts: Counter[str] = Counter()
        for chunk, count in Counter(CHUNK.findall(text + also_spell)).items():
            for character in CHARACTER.findall(chunk):
                counts[character] += count
        usable = (each for each, _ in counts.most_common() if _is_usable(each))
        alphabet = list(islice(usable, MOST_CHARACTERS))

        unmerged = cls(alphabet)
        chunk_counts = Counter(CHUNK.findall(text[:MERGES_LEARNED_FROM]))
        known = [chunk for chunk in chunk_counts if UNKNOWN_ID not in unmerged.first_ids(chunk)]
        learned = merge_commonest(
            chunks=[unmerged.first_ids(chunk) for chunk in known],
            weights=[chunk_counts[chunk] for chunk in known],
            first_id=unmerged.start_id,
        )
        return cls(alphabet, [merge.pair for merge in islice(learned, merges)])

    def first_pieces(self) -> list[bytes]:
        return [character.encode() for character in (UNKNOWN_TEXT, *self.alphabet)]

    def first_ids(self, chunk: str) -> list[int]:
        return [self.alphabet.get(each, UNKNOWN_ID) for each in CHARACTER.findall(chunk)]

    def unknown_in(self, text: str) -> list[str]:
        return [each for each in CHARACTER.findall(text) if each not in self.alphabet]

    def label(self, token: int) -> str:
        return UNKNOWN_LABEL if token == UNKNOWN_ID else super().label(token)

    def labels(self, ids: Sequence[int]) -> list[str]:
        return [self.label(token) for token in ids]

    def fields(self) -> dict[str, object]:
        return {"alphabet": list(self.alphabet), "merges": list(self.merges)}

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any]) -> "CharacterTokenizer":
        alphabet = fields["alphabet"]
        if len(set(alphabet)) != len(alphabet) or not all(map(_is_usable, alphabet)):
            raise ValueError("its alphabet is not a list of distinct characters")
        return cls(alphabet, [(left, right) for left, right in fields["merges"]])


def _is_usable(character: str) -> bool:
    return 0 < len(character.encode(errors="ignore")) <= LONGEST_CHARACTER
