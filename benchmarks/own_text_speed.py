"""Training on a novel, against a plain loop: python -m benchmarks.own_text_speed --novel FILE

First the default run goes to a worker, as it does when a visitor opens the tab and presses Train.
Then our loop and a plain one with AdamW train the same network, from the same weights and on the
same batches, until each beats the Kneser-Ney trigram on the held-out tenth. Scoring is not timed.
"""

import argparse
import copy
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count, islice
from pathlib import Path

import numpy as np
import psutil
import torch

from explorer.jobs.lanes import LANES
from explorer.models.decoder import Decoder
from explorer.models.weights import by_name
from explorer.text.reading import read_corpus
from explorer.training import loop, own_run
from explorer.training.own_plan import CONTEXT, ROWS, Plan, TextSettings
from explorer.training.own_run import TextRun

SCORE_EVERY = 100  # Steps.
# A trainer yields the model to score, after each step.
Trainer = Callable[[TextRun], Iterator[Decoder]]


def in_a_worker(plan: Plan) -> None:
    began = time.monotonic()
    job = (ticket := LANES["lab"].submit("benchmark", partial(own_run.train_round, plan))).job
    first_snapshot = memory = processor = 0.0
    while not job.ended.wait(0.05):
        if job.progress and not first_snapshot:
            first_snapshot = time.monotonic() - began
        with suppress(AttributeError, psutil.Error):  # It has no worker yet, or no longer.
            process = psutil.Process(job.worker.process.pid)  # type: ignore[union-attr]
            memory = max(memory, process.memory_info().rss)
            processor = sum(process.cpu_times()[:2])
    seconds = time.monotonic() - began
    ticket.give_up()
    run: TextRun = job.result
    print(f"Default run: {run.steps_a_round:,} steps in {seconds:.1f} s ({processor:.1f} s of CPU)")
    print(f"  first trained snapshot after {first_snapshot:.1f} s; at most {memory / 1e6:.0f} MB")
    scores = {"ours": run.best.held_out, **run.baselines}
    print("  held-out bits a byte:", ", ".join(f"{name} {x:.3f}" for name, x in scores.items()))


def first_picture(plan: Plan) -> None:
    """What the page draws before Train: the baselines, and what random weights write."""
    began = time.monotonic()
    ticket = LANES["lab"].submit("picture", partial(own_run.train_round, plan))
    ticket.job.ended.wait()
    print(f"First picture, with the worker's start: {time.monotonic() - began:.1f} s")


def ours(run: TextRun) -> Iterator[Decoder]:
    latest, average = copy.deepcopy(run.latest), copy.deepcopy(run.latest)

    schedule = own_run.make_schedule(10**6, seed=0)
    steps = loop.train(latest.weights, own_run.batch_loss_of(run), schedule)
    for losses in islice(steps, 1, None):
        own_run.follow(average.weights, latest.weights, step=len(losses))
        yield average


def plain(run: TextRun, rate: float) -> Iterator[Decoder]:
    model = copy.deepcopy(run.latest)
    tensors = loop.as_tensors(model.weights)
    batch_loss = own_run.batch_loss_of(run)
    optimizer = torch.optim.AdamW(by_name(tensors).values(), lr=rate, weight_decay=0.1)
    for step in count():
        loss = batch_loss(tensors, step, np.random.default_rng([0, step]))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        yield model


def race(name: str, trainer: Trainer, run: TextRun, most_seconds: float) -> float:
    """The processor's seconds until it beats the trigram, or until it is given up."""
    held_out = run.split.held_out
    models = trainer(run)
    next(models)  # The first step imports a good part of torch.
    seconds, steps, bits = 0.0, 0, np.inf
    while bits >= run.baselines["trigram"] and seconds < most_seconds:
        began = time.process_time()
        *_, model = islice(models, SCORE_EVERY)
        seconds += time.process_time() - began
        steps += SCORE_EVERY
        bits = own_run.score(model, run.split, held_out)
    verdict = "beats the trigram" if bits < run.baselines["trigram"] else "has NOT beaten it"
    print(
        f"{name}: {steps * ROWS * CONTEXT / seconds:,.0f} tokens a second; {verdict} after "
        f"{seconds:.1f} s and {steps:,} steps, at {bits:.3f}",
        flush=True,
    )
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--novel", type=Path, required=True)
    parser.add_argument("--rates", type=float, nargs="+", default=[3e-3], help="for AdamW")
    parser.add_argument("--patience", type=float, default=3, help="as a multiple of our time")
    options = parser.parse_args()
    corpus = read_corpus(options.novel)
    plan = Plan.of(corpus, TextSettings())
    first_picture(Plan.of(corpus, TextSettings(), trains=False))
    in_a_worker(plan)
    LANES["lab"].close()

    torch.set_num_threads(1)
    run = own_run.begin(plan)
    our_seconds = race("Ours", ours, run, most_seconds=120)
    for rate in options.rates:
        name = f"Plain AdamW at {rate:g}"
        seconds = race(name, partial(plain, rate=rate), run, options.patience * our_seconds)
        print(f"  ours took {our_seconds / seconds:.0%} of that time")


if __name__ == "__main__":
    main()
