"""Our defaults against gensim's: python -m benchmarks.word2vec_defaults --data DIR

Each trainer is given the same paragraphs, the architecture, a seed and one thread, and nothing
else. Both keep the words that occur five times, so they are asked the same questions.
"""

import argparse
from collections import deque
from pathlib import Path

import numpy as np
from gensim.models import FastText, Word2Vec
from threadpoolctl import threadpool_limits

from explorer.embeddings import word2vec
from explorer.embeddings.settings import ARCHITECTURES, TRAINABLE, choose_settings
from explorer.embeddings.vectors import Vectors
from explorer.text.vocabulary import encode
from explorer.text.words import split_all
from explorer.training import datasets, word_vectors

SIZES = (100_000, 300_000, 3_000_000, 10_000_000)
Sentences = list[list[str]]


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
    settings = choose_settings(sum(map(len, sentences)), architecture, seed=seed)
    model = word2vec.Word2Vec(encode(sentences, settings.min_count), settings)
    deque(model.train(), maxlen=0)
    return model.vectors()


def compare(data: datasets.DataFolder, sentences: Sentences, architecture: str, seed: int) -> str:
    """The cells of one row, from the number of questions on."""
    gensim, own = (
        word_vectors.score_vectors(train(sentences, architecture, seed), data)
        for train in (theirs, ours)
    )
    return (
        f"{own['analogies_covered']:,} | "
        f"{gensim['analogy_accuracy']:.1%} | {own['analogy_accuracy']:.1%} | "
        f"{own['wordsim_covered']} | "
        f"{gensim['wordsim_spearman']:.2f} | {own['wordsim_spearman']:.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--words", type=int, nargs="+", default=SIZES)
    parser.add_argument("--models", nargs="+", choices=TRAINABLE, default=list(ARCHITECTURES))
    parser.add_argument("--seed", type=int, default=1, help="our rates were chosen with seed 0")
    options = parser.parse_args()
    data = datasets.DataFolder(options.data)

    print("| Words | Model | Analogies | gensim | Ours | WordSim pairs | gensim | Ours |")
    print("|---|---|---|---|---|---|---|---|")
    for words in options.words:
        sentences = read_paragraphs(data, datasets.SIMPLE_WIKIPEDIA, words)
        for architecture in options.models:
            cells = compare(data, sentences, architecture, options.seed)
            print(f"| {words:,} | {TRAINABLE[architecture]} | {cells} |", flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
