"""The recipes for the three translators: the same pairs, tokens, batches and number of steps."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from explorer.cards import Card
from explorer.models import store
from explorer.models.bahdanau import Bahdanau, BahdanauConfig
from explorer.models.encoder_decoder import EncoderDecoder, EncoderDecoderConfig
from explorer.models.translator import Translator
from explorer.text.bpe import Tokenizer
from explorer.training import datasets, loop
from explorer.training.mixture import IGNORED
from explorer.training.run import Report, Run, loss_curve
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


def train(run: Run, recipe: Recipe | None = None) -> Iterator[Report]:
    recipe = recipe or Recipe()
    files = run.data.describe(datasets.SENTENCE_PAIRS, datasets.TEST_PAIRS)
    yield Report("Learning the tokenizers and encoding the pairs")
    every = run.data.pairs(datasets.SENTENCE_PAIRS)
    english, french = zip(*(pair for pair in every if not is_held_out(pair[0])), strict=True)
    source = Tokenizer.train(english, recipe.source_vocab)
    target = Tokenizer.train(french, recipe.target_vocab)

    torch.set_num_threads(run.threads)
    torch.manual_seed(run.seed)
    network = _network(run.name, len(source), len(target), recipe)
    model = Translator(network, source, target)
    encoded = zip(source.encode_all(english), target.encode_all(french), strict=True)
    pairs = [
        (model.frame(a), [target.start_id, *b, target.start_id])
        for a, b in encoded
        if len(a) <= model.window and len(b) < network.config.context
    ]
    order = np.random.default_rng(run.seed)
    plan = [
        each for _ in range(recipe.epochs) for each in batches(pairs, recipe.pairs_in_batch, order)
    ]
    schedule = loop.Schedule(steps=len(plan), matrix_rate=6e-3, other_rate=3e-3, seed=run.seed)

    def batch_loss(step: int, _rng: np.random.Generator) -> Tensor:
        sources = torch.tensor([pairs[index][0] for index in plan[step]], device=run.device)
        targets = pad_sequence([torch.tensor(pairs[i][1]) for i in plan[step]], True, IGNORED)
        targets = targets.to(run.device)
        output = network(sources, targets[:, :-1].clamp(min=0), fused=True).output
        return loop.cross_entropy(network.logits, output, targets[:, 1:])

    losses = yield from loop.fit(run, network, batch_loss, schedule)
    card = Card(
        name=run.name,
        kind="encoder-decoder" if run.name == "translator" else "gru-translator",
        description=DESCRIPTIONS[run.name],
        config=asdict(network.config),
        training={
            "parameters": sum(parameter.numel() for parameter in network.parameters()),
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


def _network(name: str, source_vocab: int, vocab: int, recipe: Recipe) -> EncoderDecoder | Bahdanau:
    if name == "translator":
        config = EncoderDecoderConfig(vocab, 96, recipe.layers, source_vocab=source_vocab)
        return EncoderDecoder(config)
    return Bahdanau(BahdanauConfig(vocab, source_vocab, attends=name == "bahdanau"))
