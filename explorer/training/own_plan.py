"""What to train on a text of one's own, and for how long. Nothing here needs torch."""

from dataclasses import dataclass
from numbers import Integral
from typing import get_args

import regex

from explorer.errors import InputError
from explorer.models.config import Positions, TransformerConfig
from explorer.text.corpus import Corpus

FEWEST_CHARACTERS = 200
MOST_CHARACTERS = 4_000_000  # A run is over before it has read this many once.
CONTEXT = 64
ROWS = 12  # In a batch.
PASSES = 12  # A small network has learned what it can from a text by then, and begins to memorise.
FEWEST_STEPS = 120
PRODUCTS_IN_A_RUN = 2e11  # In the forward passes. It takes about a minute on one core.
PRODUCTS_A_SECOND = 3.5e9  # This only decides who goes first.
CHARACTERS_A_SECOND = 500_000  # The same, for the tokenizer.
LIMITS = {
    "layers": (1, 24),
    "heads": (1, 64),
    "width": (2, 1024),
    "seed": (0, 2**32 - 1),
    "steps": (1, 10**8),
}


@dataclass(frozen=True)
class TextSettings:
    layers: int = 2
    heads: int = 4
    width: int = 64
    positions: Positions = "rotary"
    steps: int | None = None  # None sizes the run to the text.
    seed: int = 0

    def __post_init__(self) -> None:
        for name, (least, most) in LIMITS.items():
            value = getattr(self, name)
            if name == "steps" and value is None:
                continue
            is_whole = isinstance(value, Integral) and not isinstance(value, bool)
            if not (is_whole and least <= value <= most):
                raise InputError(f"Give {name} as a whole number from {least} to {most:,}.")
            object.__setattr__(self, name, int(value))  # JSON cannot hold numpy's.
        if not (isinstance(self.positions, str) and self.positions in get_args(Positions)):
            raise InputError(f"Choose the positions from {', '.join(get_args(Positions))}.")
        unit = 2 * self.heads if self.positions == "rotary" else self.heads  # RoPE turns pairs.
        if self.width % unit:
            raise InputError(
                f"A width of {self.width} cannot be shared among {self.heads} heads with "
                f"{self.positions} positions. Give a multiple of {unit}."
            )

    def config(self, vocab: int) -> TransformerConfig:
        return TransformerConfig(
            vocab=vocab,
            context=CONTEXT,
            layers=self.layers,
            heads=self.heads,
            d_model=self.width,
            d_mlp=4 * self.width,
            positions=self.positions,
        )

    def products_a_step(self, vocab: int) -> int:
        """About how many multiplications the forward pass of one batch takes."""
        in_a_layer = 12 * self.width + 2 * CONTEXT
        return ROWS * CONTEXT * self.width * (self.layers * in_a_layer + vocab)

    def steps_for(self, tokens: int, vocab: int) -> int:
        """A short text is read `PASSES` times, and a long one for as long as a visitor will wait.

        >>> TextSettings().steps_for(tokens=32_000, vocab=500)
        500
        """
        wanted = PASSES * tokens / (ROWS * CONTEXT)
        affordable = PRODUCTS_IN_A_RUN / self.products_a_step(vocab)
        return self.steps or max(10 * round(min(wanted, affordable) / 10), FEWEST_STEPS)


@dataclass(frozen=True)
class Plan:
    text: str
    is_cut: bool  # Whether the text went on beyond `MOST_CHARACTERS`.
    example: str  # The opening of one of its sentences, for pages to open on.
    settings: TextSettings
    trains: bool = True  # If not, only the tokenizer and the baselines are wanted.

    @classmethod
    def of(cls, corpus: Corpus, settings: TextSettings, *, trains: bool = True) -> "Plan":
        check_length(corpus)
        text = corpus.opening(MOST_CHARACTERS + 1)
        is_cut = len(text) > MOST_CHARACTERS
        return cls(text[:MOST_CHARACTERS], is_cut, short_sentence(corpus), settings, trains)

    @property
    def expected_seconds(self) -> float:
        seconds = len(self.text) / CHARACTERS_A_SECOND
        if self.trains:
            steps = self.settings.steps_for(tokens=len(self.text) // 2, vocab=500)
            seconds += steps * self.settings.products_a_step(vocab=500) / PRODUCTS_A_SECOND
        return seconds


def check_length(corpus: Corpus) -> None:
    length = len(corpus.opening(FEWEST_CHARACTERS))
    if length < FEWEST_CHARACTERS:
        raise InputError(
            f"This text is too short to train on: it has {length} of the {FEWEST_CHARACTERS} "
            "characters that are needed. Give a few pages or, better, a whole book."
        )


def short_sentence(corpus: Corpus) -> str:
    """For a model to finish. Books open with titles and contents, so it is from further in."""
    first = min(len(corpus.lines) // 3, 1000)
    nearby = range(first, min(first + 300, len(corpus.lines)))
    is_short = (at for at in nearby if 6 <= len(corpus.sentences[at]) <= 9)
    plain = (at for at in is_short if corpus.lines[at][0].isalpha() and len(corpus.lines[at]) < 80)
    return without_last_word(corpus.lines[next(plain, first)][:200])


def without_last_word(sentence: str) -> str:
    """After a full stop there is little to guess. Text without spaces loses only its stop.

    >>> without_last_word("Où est donc Passepartout ?"), without_last_word("我们去北京。")
    ('Où est donc', '我们去北京')
    """
    words = regex.sub(r"[\p{P}\s]+$", "", sentence).split()
    return " ".join(words[:-1] or words) or sentence
