"""The lab's puzzles on one core, and a class that trains them: python -m benchmarks.puzzle_speed

First each puzzle's usual run, for several seeds, with its snapshots as a worker makes them. Then
thirty visitors start different runs at once on a real server, while three others browse.
"""

import argparse
import asyncio
import time
from collections.abc import Awaitable
from dataclasses import replace
from itertools import cycle
from typing import TypeVar

import numpy as np
import torch

from benchmarks.class_load import CONTROLS
from benchmarks.class_uploads import Record, only_browses
from explorer.training.puzzle_solver import PuzzleSettings, Solver
from explorer.training.puzzles import PUZZLES
from explorer.views.lab.analysis.puzzle_run import fresh_examples, train_puzzle
from scripts import browser
from scripts.visitor import visit

T = TypeVar("T")

GOAL = 0.95
QUIET_SECONDS = 15  # Of browsing before anyone trains, to compare with.


def time_run(settings: PuzzleSettings) -> tuple[float, float, float]:
    """Seconds to the first snapshot at the goal and to the end, and the accuracy on 2,000."""
    began, to_goal, run = time.perf_counter(), np.inf, train_puzzle(settings)
    try:
        while True:
            if next(run).accuracy >= GOAL:
                to_goal = min(to_goal, time.perf_counter() - began)
    except StopIteration as finished:
        whole, solver = time.perf_counter() - began, Solver(settings, finished.value)
    return to_goal, whole, float(solver.is_right(fresh_examples(settings, 2000)).mean())


def one_core(seeds: int) -> None:
    torch.set_num_threads(1)
    list(
        train_puzzle(PuzzleSettings("sort", layers=1, steps=20))
    )  # torch imports more on first use.
    print("| Puzzle | To 95% of whole answers: median, slowest, s | Whole run, s | Worst ending |")
    print("|---|---|---|---|")
    for name, puzzle in PUZZLES.items():
        runs = [time_run(replace(PuzzleSettings.usual(name), seed=seed)) for seed in range(seeds)]
        to_goal, whole, accuracy = np.array(runs).T
        print(
            f"| {puzzle.name} | {np.median(to_goal):.1f}, {to_goal.max():.1f} "
            f"| {np.median(whole):.1f} | {accuracy.min():.1%} |",
            flush=True,
        )


async def trains(url: str, puzzle: str, seed: int, errors: list[str]) -> float:
    """Seconds from pressing Train to the finished run."""
    async with visit(url) as visitor:
        began = time.monotonic()
        await visitor.open("lab", f"puzzle={puzzle}&seed={seed}&train=1")
        await visitor.wait_until(lambda: not visitor.polls, seconds=1200)
        errors += visitor.errors
        return time.monotonic() - began if "Keep and compare" in visitor.widgets else np.nan


async def while_browsing(url: str, work: Awaitable[T]) -> tuple[T, Record]:
    record = Record()
    others = asyncio.gather(*(only_browses(url, seed, record) for seed in range(3)))
    result = await work
    record.is_over = True
    await others
    return result, record


async def whole_class(server: browser.Server, visitors: int) -> None:
    async with visit(server.url) as lecturer:
        for page in [*CONTROLS, "lab"]:  # So that no model is still to be loaded.
            await lecturer.open(page)
            await lecturer.wait_until(lambda: not lecturer.polls)
    _, quiet = await while_browsing(server.url, asyncio.sleep(QUIET_SECONDS))
    errors: list[str] = []
    wishes = zip(cycle(PUZZLES), range(1, visitors + 1), strict=False)
    everyone = asyncio.gather(*(trains(server.url, name, seed, errors) for name, seed in wishes))
    waits, busy = await while_browsing(server.url, everyone)

    errors += busy.errors + ["A traceback in the log"] * server.log.read_text().count("Traceback")
    first, median, last = np.nanpercentile(waits, [0, 50, 100])
    print(
        f"Finished: {np.isfinite(waits).sum()} of {visitors}; the first after {first:.0f} s, half "
        f"after {median:.0f} s, the last after {last:.0f} s"
    )
    print(f"Errors: {len(errors)}", *errors[:3])
    for name, record in [("before", quiet), ("meanwhile", busy)]:
        answers = np.array(record.browsing)
        print(
            f"Browsing {name}: {len(answers)} answers, median {np.median(answers):.2f} s, slowest "
            f"{answers.max():.2f} s"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3, help="0 leaves the single runs out")
    parser.add_argument("--visitors", type=int, default=30, help="0 leaves the class out")
    options = parser.parse_args()
    if options.seeds:
        one_core(options.seeds)
    if options.visitors:
        with browser.serve() as server:
            asyncio.run(whole_class(server, options.visitors))


if __name__ == "__main__":
    main()
