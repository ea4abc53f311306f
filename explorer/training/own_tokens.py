"""A text as a small decoder gets it: its last tenth held out, the rest in tokens of its own.

The held-out tenth lends its characters to the alphabet, so that all of the text can be spelled.
It has no part in the merges, in the n-gram counts or in training.
"""

import math
from dataclasses import dataclass

import numpy as np

from explorer.counts.ngram_model import NgramModel
from explorer.errors import InputError
from explorer.shapes import Float, Int
from explorer.text.character_bpe import CHUNK, CharacterTokenizer

Ids = Int[np.ndarray, " position"]

HELD_OUT = 0.1
MOST_MERGES = 400
CHARACTERS_A_MERGE = 100  # A short text gets fewer tokens, so that each is seen often enough.
MOST_SCORED = 20_000  # Held-out tokens. It is the whole tenth of a short novel.
STRETCHES = 16  # The training text is scored on this many, evenly spaced,
STRETCH = 256  # of this many tokens each.
FEWEST_TOKENS = 8
BASELINES = {"bigram": 2, "trigram": 3}


@dataclass(frozen=True)
class SplitText:
    tokenizer: CharacterTokenizer
    training: Ids
    held_out: Ids  # At most `MOST_SCORED`.
    held_out_total: int

    @property
    def training_sample(self) -> Ids:
        if len(self.training) <= STRETCHES * STRETCH:
            return self.training
        firsts = np.linspace(0, len(self.training) - STRETCH, STRETCHES, dtype=int)
        return self.training[firsts[:, None] + np.arange(STRETCH)].ravel()

    def bytes_in(self, ids: Ids) -> int:
        return len(self.tokenizer.decode(ids.tolist()).encode())

    def bits_per_byte(self, ids: Ids, surprises: Float[np.ndarray, " position"]) -> float:
        """`surprises` holds −ln P for each of these tokens."""
        return float(surprises.sum()) / math.log(2) / self.bytes_in(ids)


def hold_out(text: str) -> tuple[str, str]:
    """The cut moves on to the end of a word, and so never falls inside a character.

    >>> hold_out("one two three four five six seven eight nine ten eleven twelve thirteen a b")[1]
    ' a b'
    """
    word = CHUNK.match(text, int(len(text) * (1 - HELD_OUT)))
    assert word
    return text[: word.end()], text[word.end() :]


def split_text(text: str) -> SplitText:
    training, held_out = hold_out(text)
    merges = min(len(text) // CHARACTERS_A_MERGE, MOST_MERGES)
    tokenizer = CharacterTokenizer.learn(training, merges, also_spell=held_out)
    seen, unseen = (np.array(ids, np.uint16) for ids in tokenizer.encode_all([training, held_out]))
    if len(seen) < FEWEST_TOKENS or not len(unseen):
        raise InputError(
            "This text has too few words to hold some of them out. Give a few pages or more."
        )
    return SplitText(tokenizer, seen, unseen[:MOST_SCORED], len(unseen))


def score_baseline(split: SplitText, order: int) -> float:
    """The bits a byte that a Kneser-Ney n-gram model of the same tokens needs on the held-out text.

    It is shown every token once more, since it would call one that it never saw impossible.
    """
    every_token = list(range(split.tokenizer.start_id))
    model = NgramModel([split.training.tolist(), every_token], order)  # type: ignore[list-item]
    chances = model.score([split.held_out.tolist()], ends=False)
    return split.bits_per_byte(split.held_out, -np.log(chances))
