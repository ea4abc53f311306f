"""The websockets of a room's pages.

Each has a task that reads, and a task that sends whatever is new when it is woken. Nothing is
queued, so a page that is slow or stuck holds up only itself.
"""

import asyncio
import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from explorer.errors import InputError
from explorer.room import hall, limits, screens
from explorer.room.audience import Seat, wake
from explorer.room.polls import quick_question
from explorer.room.room import Room
from explorer.room.scene import Held

Message = Mapping[str, Any]
NOT_UNDERSTOOD = "The server did not understand this page. Reload it."
READING_PAUSE = 0.02  # Seconds after each message, so that no page can keep the server busy.
LEAST_PAUSE, PAUSE_FOR_EACH = 0.05, 0.0002  # Between two updates, and more for each follower.
DESK_PAUSE = 0.3


async def follow(socket: WebSocket, room: Room, browser: str, most_followers: int) -> None:
    seat, feed = Seat(browser), screens.Feed()
    await socket.accept()
    try:
        if hall.count_followers() >= most_followers:
            raise InputError(f"This server is full: it takes {most_followers:,} followers.")
        room.audience.admit_follower(seat)
    except InputError as error:
        await dismiss(socket, str(error))
        return
    told = None

    def news() -> Sequence[bytes | Message]:
        nonlocal told
        vote = screens.own_vote(room, browser)
        own = [{"vote": vote}] if vote and vote != told else []
        told = vote or told
        return [*feed.catch_up(screens.of_followers(room)), *own]

    def pause() -> float:
        return LEAST_PAUSE + PAUSE_FOR_EACH * room.audience.size

    await _attend(socket, room, seat, news, pause, lambda message: _hear(room, seat, message))


async def lead(socket: WebSocket, room: Room, session: str) -> None:
    """For the room's owner alone. A page with no session is the desk."""
    seat = Seat(room.owner, session)
    await socket.accept()
    room.audience.admit_lecturer(seat)
    told = None

    def news() -> Sequence[Message]:
        nonlocal told
        before, told = told, screens.of_lecturer(room, seat)
        return [{"state": told}] if told != before else []

    pause = LEAST_PAUSE if session else DESK_PAUSE
    await _attend(socket, room, seat, news, lambda: pause, lambda said: _obey(room, seat, said))


async def dismiss(socket: WebSocket, reason: str) -> None:
    with suppress(WebSocketDisconnect):
        await socket.send_json({"dismissal": reason})
        await socket.close()


def _hear(room: Room, seat: Seat, message: Message) -> None:
    """A vote is all that a follower can say."""
    match message:
        case {"ballot": int(ballot), "answer": str(answer)}:
            room.vote(seat.browser, ballot, answer)
            wake([*room.audience.followers[seat.browser], *room.audience.lecturers])
        case _:
            raise InputError(NOT_UNDERSTOOD)


def _obey(room: Room, seat: Seat, message: Message) -> None:
    """A command that names another poll than the present one has come too late."""
    poll = room.poll
    match message:
        case {"poll": wanted} if poll is None or wanted != poll.id:
            pass
        case {"do": "press", "poll": _, "key": -1 | 1 as key} if poll:
            room.move(poll, lambda move: move.key == key)
        case {"do": "move", "poll": _, "label": label} if poll:
            room.move(poll, lambda move: move.label == label)
        case {"do": "show", "poll": _, "answer": str(answer), "isShown": bool(is_shown)} if poll:
            with room.changing():
                poll.show(answer, is_shown=is_shown)
        case {"do": "put", "poll": _, "answer": str(answer), "box": str(box)} if poll:
            room.put(poll, answer, box)
        case {"do": "ask", "words": str(words), "kind": str(kind), "choices": str(choices)}:
            room.ask(quick_question(words, kind, choices.splitlines()))
        case {"do": "hold", "held": list(held)} if all(map(_is_held, held)):
            if seat.session == room.leader:
                room.hold([Held(*each) for each in held])
        case {"do": "agree"}:
            room.agree()
        case {"do": "withdraw"}:
            room.withdraw()
        case {"do": "end"}:
            hall.end(room)
        case _:
            raise InputError(NOT_UNDERSTOOD)


def _is_held(entry: object) -> bool:
    return isinstance(entry, list) and list(map(type, entry)) == [str] * len(Held._fields)


async def _attend(
    socket: WebSocket,
    room: Room,
    seat: Seat,
    news: Callable[[], Sequence[bytes | Message]],
    pause: Callable[[], float],
    act: Callable[[Message], None],
) -> None:
    """Until the page leaves, or is told to."""
    tasks = [
        asyncio.create_task(_send(socket, room, seat, news, pause)),
        asyncio.create_task(_read(socket, seat, act)),
    ]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in ended:
            with suppress(WebSocketDisconnect):
                task.result()
    finally:
        for task in tasks:
            task.cancel()
        room.audience.release(seat)


async def _send(
    socket: WebSocket,
    room: Room,
    seat: Seat,
    news: Callable[[], Sequence[bytes | Message]],
    pause: Callable[[], float],
) -> None:
    while not (room.has_ended or seat.dismissal):
        seat.woken.clear()
        reply, seat.reply = seat.reply, None
        messages = [*news(), *([reply] if reply else [])]
        for each in messages:
            await (socket.send_bytes(each) if isinstance(each, bytes) else socket.send_json(each))
        if messages:
            await asyncio.sleep(pause())  # What changes meanwhile goes in one update.
        await seat.woken.wait()
    await socket.send_json({"hasEnded": True} if room.has_ended else {"dismissal": seat.dismissal})
    await socket.close()


async def _read(socket: WebSocket, seat: Seat, act: Callable[[Message], None]) -> None:
    """An empty message only asks whether the line is alive."""
    while (event := await socket.receive())["type"] == "websocket.receive":
        try:
            if message := _parse(event.get("text") or ""):
                act(message)
            seat.reply = {"refusal": ""} if message else seat.reply or {"isAlive": True}
        except InputError as error:
            seat.reply = {"refusal": str(error)}
        seat.woken.set()
        await asyncio.sleep(READING_PAUSE)


def _parse(text: str) -> Message:
    if len(text) > limits.LONGEST_MESSAGE:
        raise InputError(f"That is longer than the {limits.LONGEST_MESSAGE:,} characters allowed.")
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(text), dict):
            return message
    raise InputError(NOT_UNDERSTOOD)
