"""One sentence cut into tokens in four ways, and the same sentence after each merge of BPE."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from explorer.errors import InputError
from explorer.text import bpe
from explorer.text.subwords import ngrams
from explorer.text.token_study import MERGES_WITH_RIVALS, Vocabularies
from explorer.text.words import split_words, word_form
from explorer.views.tokens.analysis.characters import has_stray_bytes, spell


@dataclass(frozen=True)
class Split:
    tokens: list[str]
    ids: Sequence[int | None]  # None for a token that the vocabulary lacks.
    vocabulary: int  # Its size.

    @property
    def unknown(self) -> list[str]:
        return [token for token, id_ in zip(self.tokens, self.ids, strict=True) if id_ is None]


@dataclass(frozen=True)
class Splits:
    words: Split
    characters: Split
    trigrams: Split
    bpe: Split
    word_lengths: dict[str, int]  # In BPE's tokens, for each word as it is written.


@dataclass(frozen=True)
class MergeStep:
    pair: tuple[str, str]
    count: int  # Of the pair, in the text.
    token: str  # What the pair becomes.
    token_id: int
    rivals: list[tuple[str, str, int]]  # The commonest pairs and their counts, this one first.
    joins_stray_bytes: bool  # Whether either of the pair holds only a part of some character.
    is_whole: bool  # Whether the new token is whole characters.
    sentence: Split  # After this merge.

    @property
    def is_tied(self) -> bool:
        return any(count == self.count for _, _, count in self.rivals[1:])


def split_four_ways(vocabularies: Vocabularies, sentence: str, merges: int) -> Splits:
    words = split_words(sentence)
    trigrams = [piece for word in words for piece in ngrams(word, shortest=3, longest=3)]
    tokenizer = vocabularies.tokenizer(merges)
    ids = tokenizer.encode(sentence)
    return Splits(
        words=_look_up(words, vocabularies.words),
        characters=_look_up(list(sentence), vocabularies.characters),
        trigrams=_look_up(trigrams, vocabularies.trigrams),
        bpe=Split(tokenizer.labels(ids), ids, vocabulary=bpe.BYTES + merges),
        word_lengths={
            chunk.strip(): len(tokenizer.encode(chunk))
            for chunk in bpe.CHUNK.findall(sentence)
            if word_form(chunk) in words
        },
    )


def _look_up(tokens: list[str], vocabulary: Mapping[str, int]) -> Split:
    return Split(tokens, [vocabulary.get(token) for token in tokens], len(vocabulary))


def replay_merges(vocabularies: Vocabularies, sentence: str) -> list[MergeStep]:
    """Apply the first merges to a sentence, one at a time, starting from its bytes."""
    merges = vocabularies.merges[:MERGES_WITH_RIVALS]
    if not merges:
        raise InputError(
            "No pair occurs twice in this text, so there is nothing to merge. Choose a longer one."
        )
    tokenizer = vocabularies.tokenizer(len(merges))
    pieces = tokenizer.pieces
    names = [spell(piece) for piece in pieces]
    chunks = [list(chunk.encode(errors="replace")) for chunk in bpe.CHUNK.findall(sentence)]
    steps = []
    for new_id, merge in enumerate(merges, start=bpe.BYTES):
        chunks = [bpe.merge_pair(chunk, merge.pair, new_id) for chunk in chunks]
        ids = [token for chunk in chunks for token in chunk]
        step = MergeStep(
            pair=(names[merge.pair[0]], names[merge.pair[1]]),
            count=merge.count,
            token=names[new_id],
            token_id=new_id,
            rivals=[(names[left], names[right], count) for (left, right), count in merge.rivals],
            joins_stray_bytes=any(has_stray_bytes(pieces[part]) for part in merge.pair),
            is_whole=not has_stray_bytes(pieces[new_id]),
            sentence=Split(tokenizer.labels(ids), ids, vocabulary=new_id + 1),
        )
        steps.append(step)
    return steps
