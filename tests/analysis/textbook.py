"""The corpus of Jurafsky and Martin's chapter on n-grams, and small texts like it."""

import numpy as np

from explorer.text.reading import read_files


def corpus_of(*texts):
    return read_files([(f"{number}.txt", text.encode()) for number, text in enumerate(texts)])


def random_text(seed, sentences):
    """Words such as "w7", of which a few are common and many are rare."""
    rng = np.random.default_rng(seed)
    ranks = (rng.zipf(1.5, size=rng.integers(1, 10)) % 300 for _ in range(sentences))
    return " ".join(" ".join(f"w{rank}" for rank in each).capitalize() + "!" for each in ranks)


SAM_TEXT = "I am Sam. Sam I am. I do not like green eggs and ham."
SAM = corpus_of(SAM_TEXT)
