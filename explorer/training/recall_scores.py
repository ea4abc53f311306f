"""The recall task as tokens, and how often a model answers it rightly."""

from collections.abc import Sequence

import numpy as np

from explorer.arrays import padded
from explorer.models.long.decoder import LongDecoder
from explorer.models.long.network import read_segment
from explorer.text import recall
from explorer.text.bpe import Tokenizer

DISTANCES = (6, 10, 15, 20, 25, 30, 31, 36, 42, 47, 48, 60, 80, 100, 120, 140, 160, 200, 250, 400)


def encode(tokenizer: Tokenizer, examples: Sequence[recall.Example]) -> np.ndarray:
    """One row an example, after a start token. Shorter rows are filled up at their end."""
    ids = {word: tokenizer.encode(f" {word}")[0] for word in recall.every_word()}
    return padded([[tokenizer.start_id, *(ids[word] for word in each.words)] for each in examples])


def score(model: LongDecoder, trials: int) -> dict[str, float]:
    """The share of right answers on fresh examples, at each distance."""
    rng = np.random.default_rng(2**32)  # No run's seed is this large.
    rows = np.arange(trials)
    scores = {}
    for distance in DISTANCES:
        openings = rng.integers(48, size=trials).tolist()
        examples = [recall.example(before, distance, rng) for before in openings]
        ids = encode(model.tokenizer, examples)
        output = read_segment(model.weights, model.config, ids).output
        guesses = model.logits(output[rows, [len(each.words) for each in examples]]).argmax(axis=-1)
        answers = ids[rows, [1 + each.fact for each in examples]]
        scores[f"accuracy_at_{distance}"] = round(float(np.mean(guesses == answers)), 4)
    return scores
