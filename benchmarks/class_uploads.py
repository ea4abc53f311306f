"""A class that uploads all at once: python -m benchmarks.class_uploads --novel FILE

Within ten seconds, each visitor uploads the novel's paragraphs in an order of their own, and one
more uploads a table of 30 MB. They stay until their models are trained. Meanwhile a few others only
browse, and one uploads a text of 3 KB every half minute.
"""

import argparse
import asyncio
import csv
import io
import random
import re
import time
from dataclasses import dataclass, field
from itertools import count, cycle
from pathlib import Path

import numpy as np
import psutil

from benchmarks.class_load import CONTROLS, change, try_every_page
from explorer import cache
from scripts import browser
from scripts.visitor import visit

ARRIVAL_SECONDS = 10
TABLE_BYTES = 30_000_000
PATIENCE = 1800


@dataclass
class Record:
    read: dict[str, float] = field(default_factory=dict)  # Seconds, by the file's name.
    trained: dict[str, float] = field(default_factory=dict)
    browsing: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    is_over: bool = False


def shuffled(paragraphs: list[str], seed: int) -> str:
    return "\n\n".join(random.Random(seed).sample(paragraphs, len(paragraphs)))


def table_of(paragraphs: list[str]) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(["id", "answer"])
    for number, paragraph in enumerate(cycle(paragraphs)):
        writer.writerow([number, " ".join(paragraph.split())])
        if file.tell() > TABLE_BYTES:
            break
    return file.getvalue().encode()


async def uploader(url: str, name: str, data: bytes, delay: float, record: Record) -> None:
    await asyncio.sleep(delay)
    async with visit(url) as visitor:
        await visitor.open("text")
        began = time.monotonic()
        await visitor.upload(name, data)
        await visitor.wait_until(
            lambda: f"{name}</td>" in visitor.markup or bool(visitor.errors), PATIENCE
        )
        record.read[name] = time.monotonic() - began
        await visitor.wait_until(lambda: not visitor.polls, PATIENCE)
        if f"{name}</td>" in visitor.markup and not visitor.errors:
            record.trained[name] = time.monotonic() - began
        record.errors += visitor.errors


async def latecomer(url: str, paragraphs: list[str], record: Record) -> None:
    for number in count():
        await asyncio.sleep(30)
        if record.is_over:
            return
        await uploader(
            url, f"short{number}.txt", shuffled(paragraphs, number)[:3000].encode(), 0, record
        )


async def only_browses(url: str, seed: int, record: Record) -> None:
    rng = random.Random(seed)
    async with visit(url) as visitor:
        for turn in count():
            if record.is_over:
                break
            if turn % 4 == 0:
                record.browsing.append(await visitor.open(rng.choice(list(CONTROLS))))
            else:
                record.browsing.append(await change(visitor, rng, own_text=False))
            await asyncio.sleep(3)
        record.errors += visitor.errors


def megabytes(server: psutil.Process) -> float:
    """Of the server and its workers, with the libraries that they share counted once."""
    total = 0
    for process in [server, *server.children()]:
        try:
            size = process.memory_full_info()
        except psutil.Error:  # A worker has just retired.
            continue
        total += getattr(size, "pss", size.rss)
    return total / 1e6


async def lesson(server: browser.Server, paragraphs: list[str], visitors: int) -> None:
    await try_every_page(server)
    files = {f"novel{n}.txt": shuffled(paragraphs, n).encode() for n in range(visitors)}
    files = {"table.csv": table_of(paragraphs)} | files
    record = Record()
    sizes = [megabytes(server.process)]
    others = asyncio.gather(
        latecomer(server.url, paragraphs, record),
        *(only_browses(server.url, seed, record) for seed in range(3)),
    )
    uploads = asyncio.gather(
        *(
            uploader(server.url, name, data, ARRIVAL_SECONDS * number / len(files), record)
            for number, (name, data) in enumerate(files.items())
        )
    )
    while not uploads.done():
        sizes.append(await asyncio.to_thread(megabytes, server.process))
        await asyncio.sleep(2)
    record.is_over = True
    await asyncio.gather(uploads, others)
    report(record, list(files), sizes, server.log.read_text().count("Traceback"))


def report(record: Record, names: list[str], sizes: list[float], tracebacks: int) -> None:
    print(
        "| Upload | Count | Read: median, last, s | Trained: median, last, s |\n|---|---|---|---|"
    )
    for kind in ("novel", "table", "short"):
        read, trained = (
            [seconds for name, seconds in times.items() if re.match(kind, name)] or [np.nan]
            for times in (record.read, record.trained)
        )
        print(
            f"| {kind} | {len(read)} | {np.median(read):.0f}, {max(read):.0f} "
            f"| {np.median(trained):.0f}, {max(trained):.0f} |"
        )
    answers = np.array(record.browsing)
    print(f"Lost or refused: {len(set(names) - set(record.trained))} of {len(names)}")
    print(f"Errors: {len(record.errors) + tracebacks}", *record.errors[:3])
    print(
        f"Browsing: {len(answers)} answers, median {np.median(answers):.2f} s, slowest "
        f"{answers.max():.1f} s, {(answers <= 1.5).mean():.1%} within 1.5 s"
    )
    print(
        f"Memory: {sizes[0]:,.0f} MB before, and at most {max(sizes) - sizes[0]:,.0f} MB more; "
        f"the budget is {cache.WHOLE_BUDGET / 1e6:,.0f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--novel", type=Path, required=True, help="pride_and_prejudice.txt")
    parser.add_argument("--visitors", type=int, default=100)
    options = parser.parse_args()
    paragraphs = options.novel.read_text(encoding="utf-8").split("\n\n")
    # Shuffled, Project Gutenberg's start and end marks would cut the text anywhere.
    paragraphs = [each for each in paragraphs if each.strip() and "***" not in each]
    with browser.serve() as server:
        asyncio.run(lesson(server, paragraphs, options.visitors))


if __name__ == "__main__":
    main()
