"""Our trigram model against NLTK's: python -m benchmarks.ngram_speed --novel FILE

Each builds a model of nine sentences in ten, and scores the first held-out words.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from nltk.lm import KneserNeyInterpolated, Laplace
from nltk.lm.preprocessing import padded_everygram_pipeline

import explorer

# NLTK's Kneser-Ney walks all its counts for every word, so it gets few to score.
PEERS = {
    "add-k": (lambda: Laplace(3), None),
    "kneser-ney": (lambda: KneserNeyInterpolated(3, discount=0.75), 15),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--novel", type=Path, required=True)
    sentences = explorer.read_corpus(parser.parse_args().novel).sentences
    training = [each for n, each in enumerate(sentences) if n % 10 != 9]
    print("| Smoothing | Words scored | NLTK, s | Ours, s | Times faster | Largest difference |")
    print("|---|---|---|---|---|---|")
    for smoothing, (peer, most) in PEERS.items():
        held = sentences[9::10][:most]
        began = time.perf_counter()
        found = explorer.NgramModel(training, 3, smoothing).score(held, ends=False)
        ours, began = time.perf_counter() - began, time.perf_counter()
        model = peer()
        model.fit(*padded_everygram_pipeline(3, training))
        padded = (["<s>", "<s>", *each] for each in held)
        scored = [(row[at], row[at - 2 : at]) for row in padded for at in range(2, len(row))]
        expected = np.array([model.score(*each) for each in scored])
        theirs = time.perf_counter() - began
        valid = [context[-1] != "<s>" for _, context in scored]  # There NLTK's does not sum to 1.
        gap = np.abs(found - expected)[valid].max()
        print(
            f"| {smoothing} | {len(scored):,} | {theirs:.1f} | {ours:.2f} | {theirs / ours:.0f} | "
            f"{gap:.0e} |"
        )


if __name__ == "__main__":
    main()
