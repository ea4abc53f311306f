"""The recipes for the three translators: the same pairs, tokens, batches and number of steps."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

import numpy as np

from explorer.arrays import padded
from explorer.cards import Card
from explorer.models import bahdanau, store
from explorer.models.bahdanau import BahdanauConfig, bahdanau_blueprint
from explorer.models.encoder_decoder import (
    EncoderDecoderConfig,
    encoder_decoder,
    encoder_decoder_blueprint,
)
from explorer.models.transformer import score_tokens
from explorer.models.translator import GruTranslator, TransformerTranslator, Translator
from explorer.models.weights import Weights, count_weights
from explorer.operations import Array, library_of
from explorer.text.bpe import Tokenizer
from explorer.training import datasets, loop
from explorer.training.mixture import IGNORED
from explorer.training.run import RecipeProgress, Run, loss_curve
from explorer.training.translation_scores import is_held_out, score_translator

DESCRIPTIONS = {
    "translator": "An encoder-decoder transformer from English to French.",
    "bahdanau": "A GRU translator from English to French, with additive attention.",
    "bahdanau-no-attention": "The GRU translator with one fixed vector in place of attention.",
}
NOTES = [
    "`bleu` is sacreBLEU with one reference and greedy decoding, on the test pairs of up to ten "
    "English words.",
    "Scores by length add training pairs of more than ten words that were set aside before "
    "training. `low` and `high` bound a 95% bootstrap interval.",
]

Config = EncoderDecoderConfig | BahdanauConfig
Encoded = tuple[list[int], list[int]]


@dataclass(frozen=True)
class Recipe:
    epochs: int = 8
    pairs_in_batch: int = 256
    source_vocab: int = 3000
    target_vocab: int = 3500
    layers: int = 2


def batches(pairs: Sequence[Encoded], size: int, rng: np.random.Generator) -> list[list[int]]:
    """One epoch. A batch's sources have one length and its targets nearly so: little is padding."""
    by_length = defaultdict(list)
    for index in rng.permutation(len(pairs)).tolist():
        by_length[len(pairs[index][0])].append(index)
    cut = []
    for indices in by_length.values():
        for first in range(0, len(indices), 4 * size):
            pool = sorted(indices[first : first + 4 * size], key=lambda i: len(pairs[i][1]))
            cut += [pool[at : at + size] for at in range(0, len(pool), size)]
    return [cut[index] for index in rng.permutation(len(cut))]


def train(run: Run, recipe: Recipe | None = None) -> Iterator[RecipeProgress]:
    recipe = recipe or Recipe()
    files = run.data.describe(datasets.SENTENCE_PAIRS, datasets.TEST_PAIRS)
    yield RecipeProgress("Learning the tokenizers and encoding the pairs")
    every = run.data.pairs(datasets.SENTENCE_PAIRS)
    english, french = zip(*(pair for pair in every if not is_held_out(pair[0])), strict=True)
    source = Tokenizer.train(english, recipe.source_vocab)
    target = Tokenizer.train(french, recipe.target_vocab)

    config = _config(run.name, len(source), len(target), recipe)
    encoded = zip(source.encode_all(english), target.encode_all(french), strict=True)
    pairs = [
        ([source.start_id, *a], [target.start_id, *b, target.start_id])
        for a, b in encoded
        if len(a) <= config.context // 2 and len(b) < config.context
    ]
    order = np.random.default_rng(run.seed)
    plan = [
        each for _ in range(recipe.epochs) for each in batches(pairs, recipe.pairs_in_batch, order)
    ]
    schedule = loop.Schedule(steps=len(plan), matrix_rate=6e-3, other_rate=3e-3, seed=run.seed)

    def batch_loss(weights: Weights, step: int, _rng: np.random.Generator) -> Array:
        sources = np.array([pairs[index][0] for index in plan[step]])
        targets = padded([pairs[index][1] for index in plan[step]], IGNORED)
        return translation_loss(weights, config, sources, targets)

    is_gru = isinstance(config, BahdanauConfig)
    weights, losses = yield from loop.fit(run, _blueprint(config), batch_loss, schedule)
    translator: type[Translator] = GruTranslator if is_gru else TransformerTranslator
    model = translator(config, weights, source, target)
    card = Card(
        name=run.name,
        kind="gru-translator" if is_gru else "encoder-decoder",
        description=DESCRIPTIONS[run.name],
        config=asdict(config),
        training={
            "parameters": count_weights(weights),
            "pairs": len(pairs),
            "epochs": recipe.epochs,
            "schedule": asdict(schedule),
        },
        seed=run.seed,
        command=run.command,
        data=files,
        licence="CC BY 2.0",
        loss_curve=loss_curve(losses),
        scores=score_translator(model, run.data.pairs(datasets.TEST_PAIRS), every),
        notes=NOTES,
    )
    store.save_model(model, card, run.out)


def evaluate(folder: Path, data: datasets.DataFolder) -> dict[str, float]:
    model = store.load_model(folder)
    assert isinstance(model, Translator)
    return score_translator(
        model, data.pairs(datasets.TEST_PAIRS), data.pairs(datasets.SENTENCE_PAIRS)
    )


def translation_loss(
    weights: Weights, config: Config, sources: np.ndarray, targets: np.ndarray
) -> Array:
    """Each token of a target is guessed from the source, and from the right tokens before it."""
    before = targets[:, :-1].clip(min=0)
    if isinstance(config, BahdanauConfig):
        source = bahdanau.read_source(weights, config, sources)
        outputs = [step.output for step in bahdanau.follow_target(weights, source, before)]
        output = library_of(outputs[0]).stack(outputs, axis=1)
        return loop.mean_loss(partial(bahdanau.score_targets, weights), output, targets[:, 1:])
    output = encoder_decoder(weights, config, sources, before, fused=True).decoder.output
    return loop.mean_loss(partial(score_tokens, weights.decoder), output, targets[:, 1:])


def _config(name: str, source_vocab: int, vocab: int, recipe: Recipe) -> Config:
    if name == "translator":
        return EncoderDecoderConfig(vocab, 96, recipe.layers, source_vocab=source_vocab)
    return BahdanauConfig(vocab, source_vocab, attends=name == "bahdanau")


def _blueprint(config: Config) -> Weights:
    if isinstance(config, BahdanauConfig):
        return bahdanau_blueprint(config)
    return encoder_decoder_blueprint(config)
