"""word2vec's settings, and how they are chosen for a text of a given size."""

import math
from dataclasses import dataclass
from numbers import Integral, Real

from explorer.errors import InputError

ARCHITECTURES = {"cbow": "CBOW", "skipgram": "Skip-gram"}
TRAINABLE = ARCHITECTURES | {"fasttext": "fastText"}  # Skip-gram with n-grams.
OBJECTIVES = {
    "negative": "Negative sampling",
    "hierarchical": "Hierarchical softmax",
    "softmax": "Full softmax",
}

# The first learning rate. The original programs' rates leave a long text under-trained in its few
# epochs. A short text keeps them: it is read many times, and at the higher rate skip-gram finds
# fewer of a novel's relatives among each other's neighbours.
LONG_TEXT = 200_000
SHORT_TEXT_RATES = {"cbow": 0.05, "skipgram": 0.025, "fasttext": 0.05}
LONG_TEXT_RATES = {"cbow": 0.075, "skipgram": 0.06, "fasttext": 0.05}

# On a long text fastText's usual rate gives up word forms (quick, quicker) for meaning, and half
# of it learns too little in five passes. More passes at that half keep both.
GENTLE_FASTTEXT = 2_000_000
GENTLE_EPOCHS, GENTLE_RATE = 8, 0.025

# Below this many words a model memorises its text instead of learning what the words mean.
SMALL_TEXT = 20_000

# (for texts under this many words, the threshold). In one novel, the little words that thinning
# would drop ("her", "my") are most of the evidence that "sister" is like "aunt".
SUBSAMPLING = [(2_000, 0.0), (1_000_000, 1e-2), (10_000_000, 1e-3), (math.inf, 1e-4)]


@dataclass(frozen=True)
class Settings:
    architecture: str
    objective: str
    dim: int
    window: int
    negatives: int
    min_count: int
    subsample: float  # 0 keeps every word.
    epochs: int
    rate: float
    seed: int

    def __post_init__(self) -> None:
        for name, choices in [("architecture", TRAINABLE), ("objective", OBJECTIVES)]:
            if getattr(self, name) not in choices:
                raise InputError(
                    f"Choose the {name} from {', '.join(choices)}, not {getattr(self, name)!r}."
                )
        for name in ("dim", "window", "negatives", "min_count", "epochs", "seed"):
            value, least = getattr(self, name), 0 if name == "seed" else 1
            if not isinstance(value, Integral) or int(value) < least:
                raise InputError(f"Give {name} as a whole number from {least} up, not {value!r}.")
        if not (isinstance(self.subsample, Real) and 0 <= self.subsample < 1):
            raise InputError(f"Give subsample from 0 (off) to below 1, not {self.subsample!r}.")
        if not (isinstance(self.rate, Real) and 0 < self.rate <= 1):
            raise InputError(f"Give a rate above 0 and up to 1, not {self.rate!r}.")


def choose_settings(
    size: int,
    architecture: str,
    *,
    objective: str = "negative",
    dim: int = 100,
    window: int = 5,
    negatives: int = 5,
    min_count: int | None = None,
    subsample: float | None = None,
    epochs: int | None = None,
    rate: float | None = None,
    seed: int = 0,
) -> Settings:
    """Fill in whatever is None, for a text of `size` words.

    The usual settings (5 epochs, subsampling at 1e-4) suit hundreds of millions of words. On one
    novel they leave every vector pointing the same way. So a shorter text is read more often,
    at a lower rate, is thinned less, and keeps rarer words.
    """
    if min_count is None:
        min_count = 1 if size < 2_000 else 2 if size < SMALL_TEXT else 5
    if subsample is None:
        subsample = next(threshold for below, threshold in SUBSAMPLING if size < below)
    if epochs is None and architecture == "fasttext" and size >= GENTLE_FASTTEXT:
        epochs, rate = GENTLE_EPOCHS, GENTLE_RATE if rate is None else rate
    if epochs is None:
        epochs = min(max(round(4_200 / math.sqrt(max(size, 1))), 5), 60)
    if rate is None:
        rates = SHORT_TEXT_RATES if size < LONG_TEXT else LONG_TEXT_RATES
        rate = rates.get(architecture, 0.0)  # Settings refuses an unknown architecture.
    return Settings(
        architecture, objective, dim, window, negatives, min_count, subsample, epochs, rate, seed
    )
