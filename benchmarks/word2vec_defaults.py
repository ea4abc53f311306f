"""Our defaults against gensim's: python -m benchmarks.word2vec_defaults --data DIR

Each trainer is given the same paragraphs, the architecture, a seed and one thread, and nothing
else. Both keep the words that occur five times, so they are asked the same questions.
"""

import argparse
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from gensim.models import FastText, Word2Vec
from threadpoolctl import threadpool_limits

from explorer.embeddings.settings import ARCHITECTURES, TRAINABLE
from explorer.embeddings.vectors import Vectors
from explorer.embeddings.word2vec import train_word2vec
from explorer.text.words import split_all
from explorer.training import datasets, word_vectors

SIZES = (100_000, 300_000, 3_000_000, 10_000_000)
TEXTS = {"simple": datasets.SIMPLE_WIKIPEDIA, "english": datasets.ENGLISH_WIKIPEDIA}
Sentences = list[list[str]]
Trainer = Callable[[Sentences, str, int], Vectors]


def read_paragraphs(data: datasets.DataFolder, name: str, words: int) -> Sentences:
    """The first paragraphs that make up `words`. They are shuffled, as gensim does not do that."""
    paragraphs = (each for article in data.documents(name) for each in article.split("\n"))
    sentences, size = [], 0
    for sentence in split_all(paragraphs):
        sentences.append(sentence)
        size += len(sentence)
        if size >= words:
            break
    return [sentences[n] for n in np.random.default_rng(0).permutation(len(sentences))]


def theirs(sentences: Sentences, architecture: str, seed: int) -> Vectors:
    trainer = FastText if architecture == "fasttext" else Word2Vec
    model = trainer(sentences, sg=architecture != "cbow", seed=seed, workers=1)
    return Vectors(model.wv.index_to_key, model.wv.vectors)


def ours(sentences: Sentences, architecture: str, seed: int) -> Vectors:
    return train_word2vec(sentences, architecture, seed=seed)


def run(
    train: Trainer, data: datasets.DataFolder, sentences: Sentences, architecture: str, seed: int
) -> dict[str, float]:
    """Its scores, and the processor's time for the training."""
    with threadpool_limits(1):
        began = time.process_time()
        vectors = train(sentences, architecture, seed)
        return {"seconds": time.process_time() - began} | word_vectors.score_vectors(vectors, data)


def compare(data: datasets.DataFolder, sentences: Sentences, architecture: str, seed: int) -> str:
    """The cells of one row, from the number of questions on. Each trainer has a process."""
    with ProcessPoolExecutor(2) as pool:
        runs = [
            pool.submit(run, each, data, sentences, architecture, seed) for each in (theirs, ours)
        ]
    gensim, own = (each.result() for each in runs)
    return (
        f"{own['analogies_covered']:,} | "
        f"{gensim['analogy_accuracy']:.1%} | {own['analogy_accuracy']:.1%} | "
        f"{own['wordsim_covered']} | "
        f"{gensim['wordsim_spearman']:.2f} | {own['wordsim_spearman']:.2f} | "
        f"{gensim['seconds']:.1f} | {own['seconds']:.1f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--words", type=int, nargs="+", default=SIZES)
    parser.add_argument("--models", nargs="+", choices=TRAINABLE, default=list(ARCHITECTURES))
    parser.add_argument("--seed", type=int, default=1, help="our rates were chosen with seed 0")
    parser.add_argument("--text", choices=TEXTS, default="simple", help="which Wikipedia")
    options = parser.parse_args()
    data = datasets.DataFolder(options.data)

    pair = "gensim | Ours"
    print(f"| Words | Model | Analogies | {pair} | WordSim pairs | {pair} | gensim, s | Ours, s |")
    print("|---" * 10 + "|")
    for words in options.words:
        sentences = read_paragraphs(data, TEXTS[options.text], words)
        for architecture in options.models:
            cells = compare(data, sentences, architecture, options.seed)
            print(f"| {words:,} | {TRAINABLE[architecture]} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
