"""Batches against the compiled kernel: python -m benchmarks.word2vec_batches NOVEL

A browser has no compiler, so it trains in batches. Both ways get the usual settings and the same
seeds. "Kin" is how many of a relative's ten neighbours are relatives, as a mean over the words in
`KIN`. "Shared" is how many of any word's ten are also its ten in the kernel's run on another seed.
"""

import argparse
import time
from collections import deque
from itertools import permutations
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

import explorer
from benchmarks.app_speed import KIN
from explorer.embeddings.comparison import NeighbourTable, neighbour_table, overlap
from explorer.embeddings.settings import ARCHITECTURES, TRAINABLE, Settings, choose_settings
from explorer.embeddings.word2vec import Word2Vec
from explorer.jobs.tasks import encode_for_training
from explorer.text.vocabulary import EncodedText

WAYS = {"Kernel": Word2Vec.train_compiled, "Batches": Word2Vec.train_in_batches}


def train(text: EncodedText, settings: Settings, way: str) -> tuple[float, NeighbourTable]:
    model = Word2Vec(text, settings)
    began = time.process_time()
    deque(WAYS[way](model), maxlen=0)
    return time.process_time() - began, neighbour_table(model.vectors())


def count_kin(text: EncodedText, table: NeighbourTable) -> float:
    is_kin = np.isin(text.words, KIN.split())
    return is_kin[table[is_kin]].sum(axis=1).mean()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("novel", type=Path)
    parser.add_argument("--models", nargs="+", choices=TRAINABLE, default=list(ARCHITECTURES))
    parser.add_argument("--seeds", type=int, choices=range(2, 21), default=5)
    options = parser.parse_args()
    corpus = explorer.read_corpus(options.novel)
    text, seeds = encode_for_training(corpus), range(options.seeds)

    print("| Model | Way | Seconds | Kin | Least and most | Shared |\n|---|---|---|---|---|---|")
    for architecture in options.models:
        runs = [choose_settings(corpus.size, architecture, seed=seed) for seed in seeds]
        tables = {}
        for way in WAYS:
            seconds, tables[way] = zip(*(train(text, run, way) for run in runs), strict=True)
            kin = [count_kin(text, table) for table in tables[way]]
            shared = [
                overlap(tables[way][one], tables["Kernel"][other]).mean()
                for one, other in permutations(seeds, 2)
            ]
            print(
                f"| {TRAINABLE[architecture]} | {way} | {np.median(seconds):.1f} | "
                f"{np.mean(kin):.2f} | {min(kin):.2f} to {max(kin):.2f} | {np.mean(shared):.2f} |",
                flush=True,
            )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
