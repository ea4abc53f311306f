"""`explorer.train_transformer`: the run that /lab shows, for a program."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import torch
from tqdm.auto import tqdm

from explorer.errors import InputError
from explorer.models.config import Positions
from explorer.models.decoder import Decoder
from explorer.text.corpus import Corpus
from explorer.training.own_plan import Plan, TextSettings
from explorer.training.own_run import begin, train_round


def train_transformer(
    corpus: Corpus,
    layers: int = 2,
    heads: int = 4,
    width: int = 64,
    positions: Positions = "rotary",
    steps: int | None = None,
    seed: int = 0,
    *,
    progress: bool = True,
) -> Decoder:
    """Learn a tokenizer and a small decoder on a text in any script.

    The text's last tenth is held out, and the model is returned as it was when it did best there.
    `model.card.scores` has that score, beside a bigram and a trigram model's. Without `steps`, the
    run is sized to the text. `progress=False` leaves out the progress bar.
    """
    if not isinstance(corpus, Corpus):
        raise InputError("Give as the corpus what explorer.read_corpus returns.")
    plan = Plan.of(corpus, TextSettings(layers, heads, width, positions, steps, seed))
    if plan.is_cut:
        warnings.warn(f"Only the first {len(plan.text):,} characters are read.", stacklevel=2)
    with _one_thread(), torch.enable_grad():
        run = begin(plan)
        reports = train_round(plan, run)
        with tqdm(
            total=run.steps_a_round, desc="Training", unit="step", disable=not progress
        ) as bar:
            while True:
                try:
                    report = next(reports)
                except StopIteration as finished:
                    return finished.value.model
                if report.snapshot:
                    bar.set_postfix_str(f"held out: {report.snapshot.held_out:.2f} bits a byte")
                bar.update(round(report.done * run.steps_a_round) - bar.n)


@contextmanager
def _one_thread() -> Iterator[None]:
    """Threads add up in an order of their own. On one, a seed gives the model that /lab gives."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(before)
