"""A whole class at once: python -m benchmarks.class_load --novels FILE...

Each visitor is a real session over the websocket, and changes a control every five seconds. Every
fourth change is a move to another page. One visitor for each novel first uploads it and trains,
and then works on it. Typed sentences all differ, so that no cache can answer for them.

With --follow, all take the same steps, as a class does that follows its lecturer. Each makes the
lecturer's change at some moment in the five seconds after it.
"""

import argparse
import asyncio
import random
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import psutil

import app
from explorer import bundled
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


def memory(server: psutil.Process) -> float:
    return (
        sum(each.memory_info().rss for each in [server, *server.children()] if each.is_running())
        / 1e9
    )


async def try_every_page(server: browser.Server) -> None:
    """As a lecturer does before the class."""
    async with visit(server.url) as lecturer:
        for page in app.PATHS:
            await lecturer.open(page)
            await lecturer.wait_until(lambda: not lecturer.polls)


async def lesson(
    server: browser.Server, visitors: int, novels: list[Path], minutes: float, *, follow: bool
) -> None:
    await try_every_page(server)
    times: Times = defaultdict(list)
    end, sizes = time.monotonic() + 60 * minutes, []
    students = asyncio.gather(
        *(
            student(server.url, n, novels[n] if novels[n:] else None, end, times, follows=follow)
            for n in range(visitors)
        )
    )
    while not students.done():
        sizes.append(memory(server.process))
        await asyncio.sleep(1)
    errors = [error for each in await students for error in each] + [
        "A traceback in the log"
    ] * server.log.read_text().count("Traceback")

    uploads, every = times.pop("(upload)", []), np.concatenate(list(times.values()))
    median, high = np.percentile(every, [50, 95])
    fifths = ", ".join(f"{part.mean():.2f}" for part in np.array_split(np.array(sizes), 5))
    print(
        "| Visitors | Minutes | Changes | Errors | Median, s | 95%, s | Within 1.5 s | Peak, GB | "
        "GB, by fifths of the run |"
    )
    print(
        f"| {visitors} | {minutes:g} | {len(every):,} | {len(errors)} | {median:.2f} | {high:.2f} "
        f"| {(every <= 1.5).mean():.1%} | {max(sizes):.2f} | {fifths} |"
    )
    print(
        "Medians:",
        ", ".join(f"/{page} {np.median(each):.2f}" for page, each in sorted(times.items())),
    )
    print(
        "Uploads received in:",
        ", ".join(f"{seconds:.1f} s" for seconds in uploads),
        *errors[:5],
        sep="\n",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--novels", type=Path, nargs="*", default=[])
    parser.add_argument("--visitors", type=int, default=40)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--follow", action="store_true")
    options = parser.parse_args()
    bundled.sample("stories"), bundled.embedding("cbow")  # Before the clock starts.
    with browser.serve() as server:
        asyncio.run(
            lesson(server, options.visitors, options.novels, options.minutes, follow=options.follow)
        )


if __name__ == "__main__":
    main()
