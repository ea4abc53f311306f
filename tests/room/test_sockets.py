"""Followers on lines that are stuck, or left behind."""

import asyncio
import json

from explorer.room import audience, limits, sockets
from explorer.room.room import Room
from explorer.room.scene import Scene
from tests import loops


class Socket:
    def __init__(self):
        self.notes, self.is_closed = [], False
        self.flowing = asyncio.Event()
        self.flowing.set()

    async def accept(self): ...

    async def receive(self):
        await asyncio.Event().wait()

    async def send_bytes(self, update):
        await self.flowing.wait()
        self.notes.append(json.loads(update[8:])["note"])

    async def send_json(self, message): ...

    async def close(self):
        self.is_closed = True


def with_followers(browsers, story):
    """In a thread of its own, since Playwright may have an event loop in this one."""

    async def tell():
        room, lines = Room("CODE", "owner"), [Socket() for _ in browsers]
        async with asyncio.timeout(30), asyncio.TaskGroup() as tasks:
            for line, browser in zip(lines, browsers, strict=True):
                tasks.create_task(sockets.follow(line, room, browser, limits.SOCKETS))
            await until(lambda: all(line.notes or line.is_closed for line in lines))
            await story(room, lines)
            room.end()
        assert (room.audience.size, room.audience.followers) == (0, {})

    loops.run(tell())


async def until(condition):
    while not condition():
        await asyncio.sleep(0.005)


def test_a_stuck_follower_holds_up_nobody_and_then_skips_to_the_present():
    async def story(room, lines):
        stuck, *others = lines
        stuck.flowing.clear()
        for note in "abcd":
            room.show(Scene(note=note))
            await until(lambda note=note: all(line.notes[-1] == note for line in others))
        stuck.flowing.set()
        await until(lambda: stuck.notes[-1] == "d")
        assert stuck.notes[1:] == ["a", "d"]

    with_followers([str(number) for number in range(2 * audience.IN_ONE_TURN + 1)], story)


def test_a_browsers_oldest_line_gives_way_to_one_too_many():
    async def story(room, lines):
        await until(lambda: room.audience.size == limits.TABS)
        assert [line.is_closed for line in lines] == [True] + [False] * limits.TABS

    with_followers(["sleeper"] * (limits.TABS + 1), story)
