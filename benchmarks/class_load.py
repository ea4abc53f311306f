"""A whole class at once: python -m benchmarks.class_load --visitors 600 --minutes 1

Each visitor is a real session over the websocket, and changes a control every five seconds. Every
fourth change is a move to another page. One visitor for each novel first uploads it and trains,
and then works on it. Typed sentences all differ, so that no cache can answer for them.

With --follow, all take the same steps, as a class does that follows its lecturer. Each makes the
lecturer's change at some moment in the five seconds after it.

With --baseline, an earlier release takes the same class first. --memory prints the server's memory
once a minute, for a long run. The processor's figures say which side ran short, if one did: the
server's Python can use one core, and the visitors' needs a share of another.
"""

import argparse
import asyncio
import gc
import random
import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import psutil

import app
from benchmarks import baseline
from benchmarks.baseline import TODAY, print_heading, print_row
from explorer import bundled, locations
from explorer.room.limits import allow_open_files
from scripts import browser
from scripts.visitor import Visitor, visit

PAUSE = 5.0
CONTROLS = {
    "": "Sentence", "tokens": "Sentence", "ngrams": "Context", "counts": "Words",
    "map": "Find a word", "compare": "Word", "training": "Sentence",
    "subwords": "A word: misspell or invent one", "next-word": "Sentence",
    "positions": "Length: positions", "masks": "Sentence", "attention": "Sentence",
    "transformer": "Sentence", "translation": "Sentence", "long-context": "Length",
    "softmax": "Sentence",
}  # fmt: skip
Times = defaultdict[str, list[float]]


async def change(visitor: Visitor, rng: random.Random, own_text: bool) -> float:
    label, words = (
        CONTROLS[visitor.page],
        ["house", "little", "great", "never", "old", "young", "long", "night"],
    )
    if label == "Sentence" and label in visitor.widgets:
        stories = bundled.sample("stories")
        return await visitor.set(label, rng.choice(stories.lines)[:70] + " it did")
    if label == "Sentence":
        return await visitor.set("Go to a sentence with", rng.choice(words))
    if label not in visitor.widgets:  # The page is waiting for its models.
        return await visitor.run()
    if label.startswith("Length"):
        return await visitor.set(label, rng.randrange(16, 64))
    if label == "Words":
        words = ["the", "and", "with", "from", "that", "when", "into", "it"]
    if label in ("Find a word", "Word") and not own_text:
        words = bundled.embedding("cbow").vectors.words[200:5000]
    return await visitor.set(
        label,
        " ".join(rng.sample(words, 2)) if label in ("Context", "Words") else rng.choice(words),
    )


async def student(
    url: str, number: int, novel: Path | None, end: float, times: Times, *, follows: bool
) -> list[str]:
    await asyncio.sleep(random.Random(number).uniform(0, PAUSE))
    rng = random.Random(-1 if follows else number)
    async with visit(url) as visitor:
        if novel:
            await visitor.open("text")
            times["(upload)"].append(await visitor.upload(novel.name, novel.read_bytes()))
            while visitor.polls and time.monotonic() < end:
                await visitor.idle(time.monotonic() + 2)
        turn = 0
        while (began := time.monotonic()) < end:
            if turn % 4 == 0:
                seconds = await visitor.open(rng.choice(list(CONTROLS)))
            else:
                seconds = await change(visitor, rng, bool(novel))
            times[visitor.page].append(seconds)
            await visitor.idle(began + PAUSE)
            turn += 1
        return visitor.errors


def memory(server: psutil.Process) -> tuple[float, float]:
    """Resident megabytes: the server's own, and its workers'."""
    workers = sum(each.memory_info().rss for each in server.children() if each.is_running())
    return server.memory_info().rss / 1e6, workers / 1e6


async def try_every_page(server: browser.Server, pages: Iterable[str] = app.PATHS) -> None:
    """As a lecturer does before the class."""
    async with visit(server.url) as lecturer:
        for page in pages:
            await lecturer.open(page)
            await lecturer.wait_until(lambda: not lecturer.polls)


async def watch_memory(server: psutil.Process, times: Times, end: float, *, aloud: bool) -> float:
    """Returns the most that the server and its workers held together."""
    began, peak = time.monotonic(), 0.0
    if aloud:
        print_heading("Minute", "Answers so far", "Server, MB", "Workers, MB")
    minute = 0
    while (now := time.monotonic()) < end:
        own, workers = memory(server)
        peak = max(peak, own + workers)
        if aloud and now - began >= 60 * minute:
            print_row(minute, sum(map(len, times.values())), f"{own:,.0f}", f"{workers:,.0f}")
            minute += 1
        await asyncio.sleep(2)
    return peak


async def lesson(server: browser.Server, options: argparse.Namespace) -> dict[str, str]:
    await try_every_page(server, CONTROLS)
    await asyncio.to_thread(baseline.wait_until_warm, server)
    times: Times = defaultdict(list)
    novels = [*options.novels, *[None] * options.visitors][: options.visitors]
    began, own_before = time.monotonic(), time.process_time()
    before, end = sum(server.process.cpu_times()[:2]), began + 60 * options.minutes
    students = [
        student(server.url, number, novel, end, times, follows=options.follow)
        for number, novel in enumerate(novels)
    ]
    watching = watch_memory(server.process, times, end, aloud=options.memory)
    peak, seen = await asyncio.gather(watching, asyncio.gather(*students))
    seconds, used = time.monotonic() - began, sum(server.process.cpu_times()[:2]) - before
    errors = [error for each in seen for error in each]
    errors += ["A traceback in the log"] * server.log.read_text().count("Traceback")
    print(*errors[:5], sep="\n")
    uploads = times.pop("(upload)", [])
    every = np.concatenate(list(times.values()))
    slowest = max(times, key=lambda page: np.median(times[page]))
    return {
        "Answers": f"{len(every):,}",
        "Errors": str(len(errors)),
        "Median, s": f"{np.median(every):.2f}",
        "95%, s": f"{np.percentile(every, 95):.2f}",
        "Within 0.5 s": f"{(every <= 0.5).mean():.1%}",
        "The slowest page's median, s": f"/{slowest}: {np.median(times[slowest]):.2f}",
        "The server's processor, ms an answer": f"{1000 * used / len(every):.1f}",
        "Cores used by the server": f"{used / seconds:.2f}",
        "Cores used by the visitors": f"{(time.process_time() - own_before) / seconds:.2f}",
        "Peak memory, MB": f"{peak:,.0f}",
        "Uploads received in, s": ", ".join(f"{each:.1f}" for each in uploads) or "none",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=300)
    parser.add_argument("--minutes", type=float, default=0.5)
    parser.add_argument("--follow", action="store_true")
    parser.add_argument("--memory", action="store_true")
    either = parser.add_mutually_exclusive_group()  # That release took uploads in another way.
    either.add_argument("--novels", type=Path, nargs="*", default=[])
    either.add_argument("--baseline", action="store_true")
    options = parser.parse_args()
    allow_open_files()
    bundled.sample("stories"), bundled.embedding("cbow")  # Before the clock starts.
    gc.freeze()  # A search of all that for garbage would count as the server's delay.
    results = {}
    with baseline.versions() if options.baseline else nullcontext({TODAY: locations.ROOT}) as found:
        for name, folder in found.items():
            with baseline.serve(folder) as server:
                results[name] = asyncio.run(lesson(server, options))
    print_heading(f"{options.visitors} visitors", *results)
    for measure in results[TODAY]:
        print_row(measure, *(each[measure] for each in results.values()))


if __name__ == "__main__":
    main()
