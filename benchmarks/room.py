"""A lecture hall in a live room: python -m benchmarks.room

A real session leads the tour, and each follower has a real websocket. A few more never read
theirs. Meanwhile ordinary visitors change a control every five seconds, as in `class_load.py`.
A step's time runs from the lecturer's message until a follower has all of its bytes. It leaves out
the Wi-Fi and the phone's drawing, and it includes the followers' own work on this machine.
"""

import argparse
import asyncio
import csv
import io
import random
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context

import numpy as np

from benchmarks import class_load
from explorer import bundled
from explorer.lessons import catalogue
from explorer.room import limits
from scripts import browser
from scripts.follower import ConnectedPage, join, open_line
from scripts.visitor import Visitor, visit

STUCK = 10  # Followers.
JOINING_AT_ONCE = 20
BETWEEN_STEPS = 2.0  # Seconds, like the next two.
VOTING = 5.0
VISITING = 60.0
STOPS = (2, 3, 4, 5, 7)  # Of the tour.
WORDS = ("river", "doctor", "paris", "winter")  # To find on the map.


@dataclass
class Lecture:
    lecturer: Visitor
    lectern: ConnectedPage
    phones: Sequence[ConnectedPage]

    async def open(self, page: str, query: str) -> None:
        await self.lecturer.open(page, f"{query}&arrival={random.random()}")

    async def time(self, name: str, action: Awaitable[None]) -> list[float]:
        """How long each follower waits for another screen than the one that it has."""

        async def wait(phone: ConnectedPage) -> float:
            before = phone.screen
            await phone.wait_until(lambda _: phone.screen is not before)
            return time.perf_counter() - began

        received = self.phones[0].received
        waiting = asyncio.gather(*map(wait, self.phones))
        await asyncio.sleep(BETWEEN_STEPS)
        began = time.perf_counter()
        await action
        seconds = await waiting
        assert len({str(phone.screen["figure"]) for phone in self.phones}) == 1
        report(name, seconds, f"{(self.phones[0].received - received) / 1000:.1f} KB each")
        return seconds


def report(name: str, seconds: Sequence[float], more: str = "") -> None:
    median, high = np.percentile(seconds, [50, 95])
    print(f"| {name} | {median:.2f} | {high:.2f} | {max(seconds):.2f} | {more} |", flush=True)


async def take_steps(lecture: Lecture) -> None:
    every: list[float] = []
    for stop in STOPS:
        page = catalogue.lessons()["tour"].steps[stop - 1].page
        step = lecture.open(page, f"lesson=tour&stop={stop}")
        every += await lecture.time(f"The tour, step {stop}: /{page}", step)
    for word in WORDS:
        every += await lecture.time(f"The map: {word}", lecture.open("map", f"word={word}"))
    stamp = lecture.lecturer.label["params"]["camera"][1]
    pan = lecture.lectern.send(do="hold", held=[["map", "camera", "0.1,0.2,3", stamp]])
    every += await lecture.time("A pan of the map", pan)
    report("All steps", every, f"{np.mean(np.array(every) <= 1):.1%} within 1 s")


async def take_votes(lecture: Lecture, tallies: Callable[[], str]) -> None:
    """Each votes at some moment of the five seconds, and one in ten then changes their mind."""
    await lecture.time("A question", lecture.open("", "lesson=tour&stop=1"))
    poll, rng = lecture.phones[0].screen["poll"], random.Random(0)

    async def vote(phone: ConnectedPage) -> tuple[str, float]:
        await asyncio.sleep(rng.uniform(0, VOTING))
        for answer in rng.sample(poll["choices"], 2 if rng.random() < 0.1 else 1):
            began, sent = time.perf_counter(), {"ballot": poll["ballot"], "answer": answer}
            await phone.send(**sent)
            await phone.wait_until(lambda _, sent=sent: phone.told.get("vote") == sent)  # type: ignore[misc]
        return answer, time.perf_counter() - began

    answers, seconds = zip(*await asyncio.gather(*map(vote, lecture.phones)), strict=True)
    rows = csv.DictReader(io.StringIO(await asyncio.to_thread(tallies)))
    counted, cast = Counter({row["answer"]: int(row["votes"]) for row in rows}), Counter(answers)
    lost, extra = (cast - counted).total(), (counted - cast).total()
    report("A vote is confirmed", seconds, f"{cast.total():,} cast, {lost} lost, {extra} extra")


async def join_all(url: str, count: int) -> list[ConnectedPage]:
    door = asyncio.Semaphore(JOINING_AT_ONCE)

    async def enter() -> ConnectedPage:
        async with door:
            return await join(url)

    return await asyncio.gather(*(enter() for _ in range(count)))


def browse(url: str, visitors: int, seconds: float) -> list[float]:
    """In a process of its own, so that the followers' work is not taken for the server's."""
    bundled.sample("stories"), bundled.embedding("cbow")
    times: class_load.Times = defaultdict(list)
    end = time.monotonic() + seconds

    async def everyone() -> None:
        await asyncio.gather(
            *(class_load.student(url, n, None, end, times, follows=False) for n in range(visitors))
        )

    asyncio.run(everyone())
    return [each for found in times.values() for each in found]


async def measure(server: browser.Server, followers: int, visitors: int) -> None:
    loop = asyncio.get_running_loop()
    await class_load.try_every_page(server)
    print("| | Median, s | 95%, s | Longest, s | |")
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        alone = await loop.run_in_executor(pool, browse, server.url, visitors, VISITING / 2)
        report(f"{visitors} visitors, with no room", alone)
        sizes = [server.process.memory_info().rss]
        async with visit(server.url) as lecturer:
            await lecturer.open("masks", "presenter=1")
            await lecturer.press("Go live")
            url = f"{server.url}/room/{lecturer.room_code}"
            cookies = lecturer.http.cookies.get_dict()
            lectern = await open_line(f"{url}/lead?session={lecturer.session}", cookies)
            hearing = asyncio.create_task(lectern.listen())
            phones = await join_all(url, followers + STUCK)
            lecture = Lecture(lecturer, lectern, phones[STUCK:])

            meanwhile = loop.run_in_executor(pool, browse, server.url, visitors, VISITING)
            watching = asyncio.create_task(watch_memory(server, sizes))
            await asyncio.sleep(class_load.PAUSE)
            await take_steps(lecture)
            await take_votes(lecture, lambda: lecturer.http.get(f"{url}/tallies.csv").text)
            report(f"{visitors} visitors, meanwhile", await meanwhile)
            watching.cancel()
            hearing.cancel()
    print(f"The server's memory grew by at most {(max(sizes) - sizes[0]) / 1e6:.0f} MB.")
    print(f"Tracebacks in its log: {server.log.read_text().count('Traceback')}")
    await asyncio.to_thread(weigh_first_load, url)


async def watch_memory(server: browser.Server, sizes: list[int]) -> None:
    while True:
        sizes.append(server.process.memory_info().rss)
        await asyncio.sleep(0.1)


def weigh_first_load(url: str) -> None:
    """All that Chromium fetches before it shows the question."""
    with browser.chromium() as chromium:
        page = chromium.new_page()
        page.goto(url)
        page.wait_for_selector(".ballot button")
        sizes = page.evaluate("performance.getEntries().map((each) => each.transferSize ?? 0)")
    print(f"A follower's first load is {sum(sizes) / 1000:.0f} KB.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--followers", type=int, default=1000)
    parser.add_argument("--visitors", type=int, default=50)
    options = parser.parse_args()
    limits.allow_open_files()
    with browser.serve() as server:
        asyncio.run(measure(server, options.followers, options.visitors))


if __name__ == "__main__":
    main()
