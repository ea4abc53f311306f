"""What an n-gram model expects: after one context, along a sentence, and over a whole text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from explorer.analysis.counting import ORDERS, Ngrams
from explorer.analysis.examples import first_full_sentence
from explorer.arrays import top_k
from explorer.counts.ngram_counts import END, SPECIALS, START
from explorer.counts.ngram_model import NgramModel
from explorer.errors import InputError
from explorer.shapes import Float, Int
from explorer.text.corpus import Corpus
from explorer.text.words import split_all, split_sentences

LISTED = 8
MOST_SCORED = 500  # Sentences, for a perplexity.
MARKS = {mark.lower(): mark for mark in SPECIALS}
ANY_MARK = re.compile(f"({'|'.join(MARKS)})", re.IGNORECASE)


@dataclass(frozen=True)
class Smoothing:
    name: str
    k: float = 1.0
    discount: float = 0.75

    def model(self, ngrams: Ngrams, order: int) -> NgramModel:
        counts = ngrams.counts[order - 1]
        return NgramModel(counts, smoothing=self.name, discount=self.discount, k=self.k)


@dataclass(frozen=True)
class NextWords:
    context: list[str]  # The last order − 1 words, after a start mark if there are too few.
    in_text: int  # How often the whole text has those very words.
    read_as: list[str]  # The context with <UNK> for each word outside the vocabulary.
    total: int  # How often the training sentences have that.
    followers: int  # How many different words followed it.
    vocabulary: int
    words: list[str]  # The likeliest. There are none if every probability is 0 ÷ 0.
    counts: Int[np.ndarray, " listed"]
    chances: Float[np.ndarray, " listed"]
    unlisted_share: float  # The probability of the words that followed, but are not in `words`.
    unseen_share: float  # The probability of all the words that never followed.
    shorter_chance: float  # Of the first of `words`, after the context without its first word.


@dataclass(frozen=True)
class Surprise:
    words: list[str]
    chances: Float[np.ndarray, " position"]  # NaN where they are 0 ÷ 0.
    surprises: Float[np.ndarray, " position"]  # −ln P
    unknown: dict[str, int]  # The words read as <UNK>, and how often the whole text has each.


@dataclass(frozen=True)
class Perplexities:
    """Each list has an entry for each order."""

    training: list[float]
    held_out: list[float]  # Empty if no sentence is held out.
    is_sampled: bool  # Whether there were too many sentences to score them all.
    seen: list[int]  # Different n-grams.
    vocabularies: list[int]  # Order 1 has no marks for a sentence's start and end.


def read_marked(typed: str) -> list[list[str]]:
    """Sentences of words, from text that may hold the model's own marks. The last may be empty.

    >>> read_marked("<s> I am <unk> </s>"), read_marked("I am Sam. Sam")
    ([['i', 'am', '<UNK>', '</s>'], []], [['i', 'am', 'sam'], ['sam']])
    """
    tokens = []
    for piece in ANY_MARK.split(typed):
        if piece.lower() in MARKS:
            tokens.append(MARKS[piece.lower()])
            continue
        for number, words in enumerate(split_all(split_sentences(piece))):
            tokens += [START, *words] if number else words

    sentences: list[list[str]] = [[]]
    for token in tokens:
        if token != START:
            sentences[-1].append(token)
        if token in (START, END) and sentences[-1]:
            sentences.append([])
    return sentences


def known_context(corpus: Corpus, ngrams: Ngrams) -> str:
    """Two words that the model knows and has seen in a row. A sentence's first two are best."""
    start, known = first_full_sentence(corpus), ngrams.counts[-1].index
    numbers = sorted(ngrams.training, key=lambda number: number < start)
    openings = (corpus.sentences[number][:2] for number in numbers)
    others = (pair for number in numbers for pair in pairwise(corpus.sentences[number]))
    usable = (words for words in chain(openings, others) if all(word in known for word in words))
    return " ".join(next(usable, []))


def predict_next(
    ngrams: Ngrams, smoothing: Smoothing, order: int, words: Sequence[str]
) -> NextWords:
    """The likeliest words to follow a sentence that begins with `words`."""
    model = smoothing.model(ngrams, order)
    padded = ([START] * order + list(words))[len(words) + 1 :]
    every_word = np.arange(len(model.words))
    longest = model.counts.levels[-1]
    counts, totals, _ = model.look_up(longest, model.counts.ids(padded)[None], every_word)
    chances = np.nan_to_num(model.distribution(padded))

    listed = min(LISTED, int(np.count_nonzero(chances)))
    best = top_k(chances + counts * 1e-12, listed)  # Counts break ties.
    likeliest = [model.words[row] for row in best]
    context = padded[max(padded.count(START) - 1, 0) :]
    return NextWords(
        context=context,
        in_text=ngrams.occurrences(context),
        read_as=[model.words[row] for row in model.counts.ids(context)],
        total=int(totals[0]),
        followers=int((counts > 0).sum()),
        vocabulary=len(model.words),
        words=likeliest,
        counts=counts[best].astype(int),
        chances=chances[best],
        unlisted_share=float(np.delete(chances * (counts > 0), best).sum()),
        unseen_share=float(chances[counts == 0].sum()),
        shorter_chance=model.probability(likeliest[0], padded[1:]) if likeliest else 0.0,
    )


def find_unknown(ngrams: Ngrams, words: Sequence[str]) -> dict[str, int]:
    """The words that a model reads as <UNK>, and how often the whole text has each."""
    known = ngrams.counts[-1].index
    return {word: ngrams.occurrences([word]) for word in words if word not in known}


def measure_surprise(
    ngrams: Ngrams, smoothing: Smoothing, order: int, sentences: Sequence[Sequence[str]]
) -> Surprise:
    """Each sentence is read from its own start. Order 1 has no end mark, and passes over one."""
    if order == 1:
        sentences = [[word for word in sentence if word != END] for sentence in sentences]
    words = [word for sentence in sentences for word in sentence]
    if not words:
        raise InputError("There is nothing to score yet. Type a sentence.")
    chances = smoothing.model(ngrams, order).score(sentences, ends=False)
    with np.errstate(divide="ignore"):
        surprises = -np.log(chances)
    return Surprise(words, chances, surprises, unknown=find_unknown(ngrams, words))


def compare_orders(
    ngrams: Ngrams, sentences: Sequence[Sequence[str]], smoothing: Smoothing
) -> Perplexities:
    """Sentence ends are not scored, since order 1 has no mark for them."""
    models = [smoothing.model(ngrams, order) for order in ORDERS]

    def perplexities(numbers: list[int]) -> list[float]:
        stride = len(numbers) // MOST_SCORED + 1
        sample = [sentences[number] for number in numbers[::stride]]
        return [model.perplexity(sample, ends=False) for model in models] if sample else []

    return Perplexities(
        training=perplexities(ngrams.training),
        held_out=perplexities(ngrams.held_out),
        is_sampled=len(ngrams.training) >= MOST_SCORED,
        seen=[int(np.count_nonzero(counts.levels[-1].counts)) for counts in ngrams.counts],
        vocabularies=[len(model.words) for model in models],
    )
