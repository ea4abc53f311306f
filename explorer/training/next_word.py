"""The recipes for `ngram` and `feedforward`: the same stories, words and scored positions."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import accumulate, chain
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from explorer.cards import Card
from explorer.counts.ngram_counts import SPECIALS, UNKNOWN, count_ngrams, pad
from explorer.counts.ngram_model import NgramModel
from explorer.models import store, word_models
from explorer.models.feedforward import Feedforward, FeedforwardConfig
from explorer.models.interface import Model
from explorer.models.word_models import CountedWords, NeuralWords, WordModel, tokenize
from explorer.training import datasets, loop
from explorer.training.run import Report, Run, loss_curve

NOTES = [
    "Perplexity is on every token of the validation stories and on each story's end, with rarer "
    "words as <UNK>. It cannot be compared with a model that has other tokens.",
    "`word_accuracy` can: it is the share of words, in the first 600 characters of each story, "
    "that the model's best guess spells in full, whatever the case. <UNK> is always wrong.",
]


@dataclass(frozen=True)
class Recipe:
    config: FeedforwardConfig = FeedforwardConfig()  # noqa: RUF009  # It is frozen.
    steps: int = 4000
    batch: int = 2048
    fewest: int = 2  # Rarer trigrams are pruned.


def read_stories(data: datasets.DataFolder, vocab: int) -> tuple[list[list[str]], list[str]]:
    """The training stories as tokens, and a vocabulary of that size, marks included."""
    stories = list(map(tokenize, data.documents(datasets.STORIES)))
    ranked = Counter(chain.from_iterable(stories)).most_common(vocab - len(SPECIALS))
    return stories, [*SPECIALS, *dict(ranked)]


def windows(stories: Sequence[Sequence[str]], words: list[str], context: int) -> np.ndarray:
    """A row for each prediction: its context, and then its target."""
    ids, places = pad(stories, {word: n for n, word in enumerate(words)}, context, 1)
    rows = np.lib.stride_tricks.sliding_window_view(ids.astype(np.int32), context + 1)
    return rows[places[context:] >= context]


def train(run: Run, recipe: Recipe | None = None) -> Iterator[Report]:
    recipe = recipe or Recipe()
    files = run.data.describe(datasets.STORIES, datasets.STORIES_VALID)
    yield Report("Splitting the stories into words")
    stories, words = read_stories(run.data, recipe.config.vocab)
    torch.set_num_threads(run.threads)
    run.out.mkdir(parents=True, exist_ok=True)
    word_models.save_words(words, run.out)
    card = Card(run.name, run.name, "", {}, {}, run.seed, run.command, files, "MIT", [], {}, NOTES)
    model: WordModel
    if run.name == "ngram":
        counts = count_ngrams(stories, 3, words).pruned(recipe.fewest)
        model = CountedWords(NgramModel(counts))
        word_models.save_counts(counts, run.out)
        card = replace(
            card,
            description="A pruned Kneser-Ney trigram model of children's stories.",
            config={"order": 3, "discount": model.ngrams.discount, "fewest": recipe.fewest},
            training={"ngrams": [len(level.keys) for level in counts.levels]},
            licence=datasets.CREDITS[datasets.STORIES][1],
        )
    else:
        torch.manual_seed(run.seed)
        network = Feedforward(replace(recipe.config, vocab=len(words)))
        rows = windows(stories, words, recipe.config.context)
        schedule = loop.Schedule(recipe.steps, 4e-3, 4e-3, weight_decay=0.1, seed=run.seed)

        def batch_loss(_step: int, rng: np.random.Generator) -> Tensor:
            batch = torch.as_tensor(
                rows[rng.integers(len(rows), size=recipe.batch)], device=run.device
            ).long()
            return cross_entropy(network(batch[:, :-1]), batch[:, -1])

        losses = yield from loop.fit(run, network, batch_loss, schedule)
        model = NeuralWords(network, words)
        store.save_weights(network, run.out / store.WEIGHTS)
        card = replace(
            card,
            description="A feed-forward network that predicts the next word of a story.",
            config=asdict(network.config),
            training={
                "parameters": sum(each.numel() for each in network.parameters()),
                "schedule": asdict(schedule),
                "batch": recipe.batch,
            },
            loss_curve=loss_curve(losses),
        )
    replace(card, scores=score(model, run.data)).save(run.out)


@torch.no_grad()
def score(model: WordModel, data: datasets.DataFolder) -> dict[str, float]:
    texts = data.documents(datasets.STORIES_VALID)
    valid = list(map(tokenize, texts))
    scores = {"word_accuracy": word_accuracy(model, texts)}
    if isinstance(model, NeuralWords):
        rows = torch.from_numpy(windows(valid, model.words, model.context)).long()
        nats = sum(
            cross_entropy(model.network(b[:, :-1]), b[:, -1], reduction="sum").item()
            for b in rows.split(4096)
        )
        scores["perplexity"] = math.exp(nats / len(rows))
        scores["tiny_gpt_word_accuracy"] = piecewise_accuracy(store.load_model("tiny-gpt"), texts)
    elif isinstance(model, CountedWords):
        stories, words = read_stories(data, len(model.words))
        scores["perplexity"] = model.ngrams.perplexity(valid)
        scores["unpruned_perplexity"] = NgramModel(count_ngrams(stories, 3, words)).perplexity(
            valid
        )
    return {name: round(value, 4) for name, value in scores.items()}


def _openings(texts: Sequence[str]) -> list[str]:
    return [text[:600].rpartition(" ")[0].replace("’", "'") for text in texts]


def word_accuracy(model: WordModel, texts: Sequence[str]) -> float:
    right = []
    for text in _openings(texts):
        ids = model.encode(text)
        for at, token in enumerate(tokenize(text)):
            if token[0].isalpha():
                right.append(
                    model.words[int(model.next_word(ids[:at]).argmax())] == token != UNKNOWN
                )
    return float(np.mean(right))


def piecewise_accuracy(model: Model, texts: Sequence[str]) -> float:
    """The same for a model that writes in pieces: it must get each one right, and then stop."""
    right = []
    for text in _openings(texts):
        trace = model.trace(text, start=0)
        pieces = trace.tokens[1:]
        guesses = [each.guesses[0][0] for each in model.predict(trace, 1)]
        ends = list(accumulate(map(len, pieces)))
        for word in word_models.TOKEN.finditer("".join(pieces)):
            if word[0][0].isalpha():
                first, last = np.searchsorted(ends, [word.start() + 1, word.end()])
                spelt = all(
                    guesses[at].lower() == pieces[at].lower() for at in range(first, last + 1)
                )
                right.append(spelt and not guesses[last + 1].lstrip("'")[:1].isalpha())
    return float(np.mean(right))


def evaluate(folder: Path, data: datasets.DataFolder) -> dict[str, float]:
    model = store.load_model(folder)
    assert isinstance(model, WordModel)
    return score(model, data)
