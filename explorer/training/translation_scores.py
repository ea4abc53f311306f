"""BLEU, overall and by the length of the English sentence."""

import zlib
from collections.abc import Sequence

import numpy as np

from explorer.models.translator import Translator

Pair = tuple[str, str]

SHORT = 10  # Words. The headline score is on test pairs up to this long.
LENGTHS = ((1, 4), (5, 7), (8, 10), (11, 13), (14, 17), (18, 30))


def is_held_out(english: str) -> bool:
    """The test file has too few long pairs to measure, so some training pairs are set aside."""
    words = len(english.split())
    return words > SHORT and zlib.crc32(english.encode()) % (40 if words < 14 else 5) == 0


def score_translator(
    model: Translator, test: Sequence[Pair], train: Sequence[Pair]
) -> dict[str, float]:
    """Greedy translations against one reference, with 95% bootstrap intervals by length."""
    from sacrebleu import BLEU  # A page that lists this module's code does without it.

    pairs = [*test, *(pair for pair in train if is_held_out(pair[0]))]
    sources = [model.frame(model.encode(english)[: model.window]) for english, _ in pairs]
    metric = BLEU(effective_order=True)
    results = [
        metric.sentence_score(model.target.decode(ids), [french])
        for ids, (_, french) in zip(model.decode(sources), pairs, strict=True)
    ]
    counts = np.array([[*r.counts, *r.totals, r.sys_len, r.ref_len] for r in results])
    words = np.array([len(english.split()) for english, _ in pairs])

    scores = {"bleu": _bleu(counts[words <= SHORT]), "pairs": int((words <= SHORT).sum())}
    rng = np.random.default_rng(0)
    for least, most in LENGTHS:
        if len(band := counts[(least <= words) & (words <= most)]):
            resampled = [_bleu(rng.choice(band, len(band))) for _ in range(500)]
            low, high = np.percentile(resampled, [2.5, 97.5]).round(2).tolist()
            figures = {"bleu": _bleu(band), "low": low, "high": high, "pairs": len(band)}
            scores |= {f"{name}_{least}_to_{most}": value for name, value in figures.items()}
    return scores


def _bleu(counts: np.ndarray) -> float:
    """Corpus BLEU, from each sentence's matched n-grams, all n-grams and two lengths."""
    from sacrebleu import BLEU

    total = counts.sum(axis=0).tolist()
    return round(BLEU.compute_bleu(total[:4], total[4:8], total[8], total[9], "exp").score, 2)
