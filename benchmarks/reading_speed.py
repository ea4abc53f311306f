"""Reading every format at one and ten times a usual size: python -m benchmarks.reading_speed

Ten times the text may take at most twelve times the time and the memory, and a corpus may hold at
most four times its text. Each file is read in a process of its own. Time is the processor's, and
memory is how far the process grew at its peak, which counts the libraries written in C and Rust.
"""

import argparse
import multiprocessing
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import cache

import numpy as np
import psutil

from explorer.embeddings.exports import export
from explorer.embeddings.files import read_vector_files
from explorer.text.corpus import Corpus
from explorer.text.reading import read_files
from tests.text.writers import WRITERS

MOST_GROWTH = 12
MOST_HELD = 4
NOISE = 2_000_000  # A process takes memory in lumps, so less growth than this cannot be measured.
VECTOR_KINDS = ("text", "binary", "projector")

Files = list[tuple[str, bytes]]


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak: int
    held: float | None  # A corpus's memory over the size of its text.


@cache
def paragraphs(count: int) -> list[str]:
    """Of about 100 characters, from 20,000 made-up words that follow Zipf's law."""
    rng = np.random.default_rng(0)
    letters = list("etaoinshrdlucmé")
    spellings = rng.choice(letters, size=(20_000, 8)).tolist()
    words = np.array(["".join(each[: rng.integers(2, 9)]) for each in spellings])
    chances = 1 / np.arange(1, len(words) + 1)
    chosen = rng.choice(words, size=(count, 2, 8), p=chances / chances.sum())
    return [
        " ".join(" ".join(each).capitalize() + "." for each in pair) for pair in chosen.tolist()
    ]


def make_files(kind: str, count: int) -> Files:
    """`count` paragraphs, or as many vectors of 100 numbers."""
    if kind in WRITERS:
        return [(f"text{kind}", WRITERS[kind](paragraphs(count)))]
    matrix = np.random.default_rng(0).normal(size=(count, 100)).astype(np.float32)
    return [("vectors", data) for data in export([f"w{n}" for n in range(count)], matrix, kind)]


def measure(kind: str, toy: Files, files: Files, repeats: int) -> Cost:
    read = read_files if kind in WRITERS else read_vector_files
    read(toy)  # Imports the libraries.

    def timed() -> tuple[float, float | None]:
        start = time.thread_time()
        result = read(files)
        seconds = time.thread_time() - start
        held = result.nbytes / len(result.packed.text) if isinstance(result, Corpus) else None
        return seconds, held

    process = psutil.Process()
    before = peak = process.memory_info().rss
    with ThreadPoolExecutor(1) as thread:
        first = thread.submit(timed)
        while wait([first], timeout=0.005).not_done:
            peak = max(peak, process.memory_info().rss)
    seconds, held = first.result()
    times = [seconds, *(timed()[0] for _ in range(repeats - 1))]
    return Cost(seconds=statistics.median(times), peak=peak - before, held=held)


def main() -> None:
    kinds = [*WRITERS, *VECTOR_KINDS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=kinds, help=" ".join(kinds))
    parser.add_argument("--usual", type=int, default=2_000, help="paragraphs, rows or vectors")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()

    print("| Format | Seconds, ×1 and ×10 | Growth | Peak MB, ×1 and ×10 | Growth | Held ÷ text |")
    print("|---|---|---|---|---|---|")
    missed = []
    fresh = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, mp_context=fresh, max_tasks_per_child=1) as pool:
        for kind in arguments.kinds:
            toy = make_files(kind, 20)
            small, large = (
                pool.submit(measure, kind, toy, make_files(kind, count), arguments.repeats).result()
                for count in (arguments.usual, 10 * arguments.usual)
            )
            slower = large.seconds / small.seconds
            larger = large.peak / max(small.peak, NOISE)
            held = f"{large.held:.1f}" if large.held else ""
            print(
                f"| {kind} | {small.seconds:.2f}, {large.seconds:.2f} | {slower:.1f} "
                f"| {small.peak / 1e6:.0f}, {large.peak / 1e6:.0f} | {larger:.1f} | {held} |",
                flush=True,
            )
            if max(slower, larger) > MOST_GROWTH or (large.held or 0) > MOST_HELD:
                missed.append(kind)
    if missed:
        sys.exit(f"Over the limits: {' '.join(missed)}")


if __name__ == "__main__":
    main()
