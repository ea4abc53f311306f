"""The recipes for `sliding-window` and `block-recurrent`: the same tokens, in the same order.

The first has one more layer, so that the two cost about the same.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from explorer.cards import Card
from explorer.models import store
from explorer.models.long.config import LongConfig
from explorer.models.long.decoder import LongDecoder
from explorer.models.long.network import long_blueprint, read_segment
from explorer.models.transformer import score_tokens
from explorer.models.weights import Weights, count_weights
from explorer.operations import Array
from explorer.text.bpe import Tokenizer
from explorer.training import datasets, loop
from explorer.training.mixture import Stream, repeated_spans
from explorer.training.run import RecipeProgress, Run, loss_curve

DESCRIPTIONS = {
    "sliding-window": "A small decoder of old novels, each of whose layers sees one window.",
    "block-recurrent": "A small Block-Recurrent Transformer of old novels.",
}
NOTES = [
    "Scores are on the whole of the validation books, read in one go with everything carried.",
    "The first steps are on short rows of repeated spans, so that the model learns to copy. "
    "The training loss is not comparable between those and the rest.",
]


@dataclass(frozen=True)
class Recipe:
    config: LongConfig = LongConfig(vocab=4096)  # noqa: RUF009  # It is frozen.
    copying_steps: int = 400
    steps: int = 3600
    rows: int = 10
    length: int = 640


def train(run: Run, recipe: Recipe | None = None) -> Iterator[RecipeProgress]:
    recipe = recipe or Recipe()
    files = run.data.describe(datasets.BOOKS, datasets.BOOKS_VALID)
    yield RecipeProgress("Learning the tokenizer and encoding the books")
    books = run.data.documents(datasets.BOOKS)
    tokenizer = Tokenizer.train(books, recipe.config.vocab)
    stream = Stream.of(books, tokenizer)

    config = replace(recipe.config, vocab=len(tokenizer), kind="recurrent")
    if run.name == "sliding-window":
        config = replace(config, kind="window", layers=config.layers + 1)
    schedule = loop.Schedule(recipe.steps, other_rate=3e-3, weight_decay=0.1, seed=run.seed)

    def row(length: int, rng: np.random.Generator) -> np.ndarray:
        ids = stream.ids.take(rng.choice(stream.paragraph_starts) + np.arange(length), mode="wrap")
        ids[0] = tokenizer.start_id
        return ids

    def batch_loss(weights: Weights, step: int, rng: np.random.Generator) -> Array:
        if step < recipe.copying_steps:
            spans = [row(config.window + 1, rng) for _ in range(4 * recipe.rows)]
            pairs = [repeated_spans(span, tokenizer.start_id, rng) for span in spans]
        else:
            pairs = [
                (ids, ids) for ids in (row(recipe.length + 1, rng) for _ in range(recipe.rows))
            ]
        inputs, targets = np.array(pairs, dtype=np.int64).swapaxes(0, 1)
        output = read_segment(weights, config, inputs[:, :-1]).output
        return loop.mean_loss(partial(score_tokens, weights), output, targets[:, 1:])

    weights, losses = yield from loop.fit(run, long_blueprint(config), batch_loss, schedule)
    model = LongDecoder(config, weights, tokenizer)
    card = Card(
        name=run.name,
        kind="long-decoder",
        description=DESCRIPTIONS[run.name],
        config=asdict(config),
        training={
            "parameters": count_weights(weights),
            "schedule": asdict(schedule),
            "rows": recipe.rows,
            "length": recipe.length,
            "copying_steps": recipe.copying_steps,
        },
        seed=run.seed,
        command=run.command,
        data=files,
        licence="MIT",
        loss_curve=loss_curve(losses),
        scores=score(model, run.data.documents(datasets.BOOKS_VALID)),
        notes=NOTES,
    )
    store.save_model(model, card, run.out)


def score(model: LongDecoder, books: Sequence[str]) -> dict[str, float]:
    losses = np.concatenate([model.read(model.frame(model.encode(book))).losses for book in books])
    nats, tokens = float(losses.sum(dtype=np.float64)), len(losses)
    text_bytes = sum(len(book.encode()) for book in books)
    return {
        "bits_per_byte": round(nats / math.log(2) / text_bytes, 4),
        "perplexity": round(math.exp(nats / tokens), 2),
    }


def evaluate(folder: Path, data: datasets.DataFolder) -> dict[str, float]:
    model = store.load_model(folder)
    assert isinstance(model, LongDecoder)
    return score(model, data.documents(datasets.BOOKS_VALID))
