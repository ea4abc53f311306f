"""How well /two-texts tells a real difference from chance, and what a comparison costs.

    python -m benchmarks.two_texts FOLDER

FOLDER holds novels as text files. Each one's paragraphs are dealt at random into two texts, where
no word should shift. Then common words are swapped in pairs in one of the two, and should be found.
"""

import argparse
import time
import tracemalloc
from dataclasses import replace
from pathlib import Path

import numpy as np

from explorer import read_corpus
from explorer.jobs.requests import Outcome
from explorer.text.corpus import Corpus
from explorer.text.portions import Portion, at_random
from explorer.text.vocabulary import EncodedText
from explorer.views.two_texts.analysis.marking_words import find_marks
from explorer.views.two_texts.analysis.text_pair import TextPair, pair_up
from explorer.views.two_texts.analysis.word_shifts import Usage, compare_usage

DEALS = 5
SWAPPED_RANKS = [60, 80, 100, 120, 140, 160]  # Among the words of both texts, the commonest first.
LARGEST = 3_000_000  # Words in each text, for the cost of a large comparison.


def deal(corpus: Corpus, seed: int, *, is_even: bool = True) -> TextPair:
    """Into halves, or else into an eighth and the rest."""
    kept = at_random(corpus, seed).groups == 0
    for again in [] if is_even else [1000, 2000]:
        kept &= at_random(corpus, seed + again).groups == 0
    return pair_up(Portion(corpus, kept).encode(), Portion(corpus, ~kept).encode())


def usage_of(pair: TextPair) -> Usage:
    return Outcome.on_the_spot(lambda: compare_usage(pair)).result


def report_chance(corpus: Corpus, *, is_even: bool) -> None:
    pairs = [deal(corpus, seed, is_even=is_even) for seed in range(DEALS)]
    marking = [int(find_marks(pair).is_marking.sum()) for pair in pairs]
    found = [shifts for pair in pairs if (shifts := usage_of(pair).shifts)]
    shifted = f"too small to tell in {DEALS - len(found)} of {DEALS} deals"
    if len(found) == DEALS:
        counts = [int(each.is_shifted.sum()) for each in found]
        judged = np.mean([each.is_steady.sum() for each in found])
        shifted = f"{counts} of about {judged:,.0f} judged"
    print(f"  dealt {'1:1' if is_even else '1:7'}: shifted {shifted}; marking {marking}")


def report_swaps(corpus: Corpus) -> None:
    pair = deal(corpus, seed=0)
    a, b = pair.texts
    if len(pair.words) <= max(SWAPPED_RANKS):
        return
    new_ids = np.arange(len(pair.words), dtype=np.int32)
    new_ids[SWAPPED_RANKS] = SWAPPED_RANKS[::-1]
    usage = usage_of(TextPair((a, replace(b, ids=new_ids[b.ids], counts=b.counts[new_ids]))))
    if usage.shifts is None:
        return
    ranked = usage.shared[usage.shifts.ranking].tolist()
    ranks = {pair.words[row]: ranked.index(row) + 1 for row in SWAPPED_RANKS if row in ranked}
    clear = np.isin(SWAPPED_RANKS, usage.shared[usage.shifts.is_shifted]).sum()
    print(
        f"  swapped words: {clear} of {len(SWAPPED_RANKS)} clear; ranks of {len(ranked)}: {ranks}"
    )


def repeated(text: EncodedText, times: int) -> EncodedText:
    bounds = np.append(0, np.cumsum(np.tile(np.diff(text.bounds), times)))
    return replace(text, ids=np.tile(text.ids, times), counts=text.counts * times, bounds=bounds)


def report_cost(pair: TextPair) -> None:
    began = time.process_time()
    usage_of(pair)
    seconds = time.process_time() - began
    tracemalloc.start()
    usage_of(pair)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"  comparing {sum(pair.sizes):,} words: {seconds:.1f} s of CPU, {peak / 1e6:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    novels = {path.name: read_corpus(path) for path in sorted(parser.parse_args().folder.iterdir())}
    for name, corpus in novels.items():
        print(f"{name}, {corpus.size:,} words")
        report_chance(corpus, is_even=True)
        report_chance(corpus, is_even=False)
        report_swaps(corpus)
        report_cost(deal(corpus, seed=0))

    print("The longest, repeated")
    a, b = deal(max(novels.values(), key=lambda corpus: corpus.size), seed=0).texts
    times = max(LARGEST // len(a.ids), 1)
    report_cost(TextPair((repeated(a, times), repeated(b, times))))


if __name__ == "__main__":
    main()
