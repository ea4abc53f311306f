"""Our trainer against gensim's: python -m benchmarks.word2vec_speed --data DIR

Both get the same tokens and settings, on one thread, in turn. Neither is timed while it builds its
vocabulary. Each is shown at the best of a few learning rates.
"""

import argparse
import time
import tracemalloc
from collections import deque
from itertools import accumulate, takewhile
from pathlib import Path

import numpy as np
from gensim.models import FastText, KeyedVectors
from gensim.models import Word2Vec as Gensim
from threadpoolctl import threadpool_limits

from explorer.embeddings.evaluation import analogy_accuracy
from explorer.embeddings.settings import choose_settings
from explorer.embeddings.vectors import Vectors
from explorer.embeddings.word2vec import Word2Vec
from explorer.text.vocabulary import encode
from explorer.text.words import split_all
from explorer.training import datasets, word_vectors

RATES = {"cbow": (0.1, 0.15, 0.25), "skipgram": (0.05, 0.1, 0.2), "fasttext": (0.05, 0.1, 0.2)}
MIN_COUNT, SUBSAMPLE = 10, 1e-4
Sentences = list[list[str]]


def ours(
    sentences: Sentences, architecture: str, rate: float, epochs: int
) -> tuple[float, Vectors]:
    settings = choose_settings(
        0, architecture, min_count=MIN_COUNT, subsample=SUBSAMPLE, epochs=epochs, rate=rate
    )
    model = Word2Vec(encode(sentences, MIN_COUNT), settings, every_ngram=True)
    began = time.perf_counter()
    deque(model.train(), maxlen=0)
    return time.perf_counter() - began, model.vectors()


def theirs(
    sentences: Sentences, architecture: str, rate: float, epochs: int
) -> tuple[float, Vectors]:
    settings = {
        "sg": architecture != "cbow",
        "alpha": rate,
        "min_count": MIN_COUNT,
        "sample": SUBSAMPLE,
        "workers": 1,
    }
    model = (
        FastText(**settings, ns_exponent=0.5) if architecture == "fasttext" else Gensim(**settings)
    )
    model.build_vocab(sentences)
    began = time.perf_counter()
    model.train(sentences, total_examples=len(sentences), epochs=epochs)
    return time.perf_counter() - began, Vectors(model.wv.index_to_key, model.wv.vectors)


def first_words(sentences: Sentences, words: int) -> Sentences:
    return sentences[: sum(1 for _ in takewhile(words.__ge__, accumulate(map(len, sentences))))]


def scaling(sentences: Sentences) -> None:
    """From the words to the vectors, with the vocabulary built too."""
    for architecture in ("cbow", "skipgram"):
        results = []
        for part in (first_words(sentences, sum(map(len, sentences)) // 10), sentences):
            began = time.perf_counter()
            ours(part, architecture, 0.05, 1)
            seconds = time.perf_counter() - began
            tracemalloc.start()
            ours(part, "cbow", 0.05, 1)
            results.append((seconds, tracemalloc.get_traced_memory()[1]))
            tracemalloc.stop()
        ratios = np.divide(results[1], results[0])
        print(
            f"Ten times the text, {architecture}: {ratios[0]:.1f} × the time, {ratios[1]:.1f} × "
            "the memory"
        )


def neighbours() -> None:
    matrix = np.random.default_rng(0).normal(size=(100_000, 300)).astype(np.float32)
    vectors, keyed = Vectors([f"w{n}" for n in range(len(matrix))], matrix), KeyedVectors(300)
    keyed.add_vectors(vectors.words, matrix)
    seconds, same = [], 0
    for word in vectors.words[:41]:
        began = time.perf_counter()
        found = vectors.neighbours(word)
        seconds.append(time.perf_counter() - began)
        same += list(dict(found)) == list(dict(keyed.most_similar(word)))
    print(
        f"Neighbours among 100,000 × 300: {1000 * np.median(seconds):.0f} ms; {same} of 41 lists "
        "equal gensim's"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--words", type=int, default=3_000_000)
    parser.add_argument("--epochs", type=int, default=2)
    options = parser.parse_args()
    data = datasets.DataFolder(options.data)
    paragraphs = (
        each for text in data.documents(datasets.SIMPLE_WIKIPEDIA) for each in text.split("\n")
    )
    sentences, size = [], 0
    for words in split_all(paragraphs):
        sentences.append(words)
        if (size := size + len(words)) >= options.words:
            break
    sentences = [sentences[n] for n in np.random.default_rng(0).permutation(len(sentences))]
    questions = word_vectors.analogies(data)
    ours(sentences[:500], "cbow", 0.05, 1)  # Compiles the kernel, if need be.

    print("| Model | Trainer | Best rate | Words a second | Analogies |\n|---|---|---|---|---|")
    for architecture, rates in RATES.items():
        epochs = 1 if architecture == "fasttext" else options.epochs
        for name, train in [("gensim", theirs), ("ours", ours)]:
            runs = {rate: train(sentences, architecture, rate, epochs) for rate in rates}
            scores = {
                rate: analogy_accuracy(vectors, questions).value
                for rate, (_, vectors) in runs.items()
            }
            best, speed = (
                max(scores, key=scores.__getitem__),
                size * epochs / np.median([s for s, _ in runs.values()]),
            )
            print(
                f"| {architecture} | {name} | {best} | {speed:,.0f} | {scores[best]:.1%} |",
                flush=True,
            )
    scaling(sentences)
    neighbours()


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
