"""The server's rooms. They live only in its memory."""

import secrets
import threading

from explorer.errors import InputError
from explorer.room import limits
from explorer.room.room import Room

# With no vowels a code spells no word, and with no digits it needs one keyboard (RFC 8628).
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
CODE_LENGTH = 7  # 1.3 thousand million codes.

_lock = threading.Lock()
_rooms: dict[str, Room] = {}


def open_room(owner: str) -> Room:
    """A browser has one room."""
    with _lock:
        if room := owned_by(owner):
            return room
        if len(_rooms) >= limits.ROOMS:
            raise InputError(
                f"This server has {limits.ROOMS} rooms open, which is all that it takes. Try again "
                "when one has ended."
            )
        code = ""
        while not code or code in _rooms:
            code = "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH))
        _rooms[code] = Room(code, owner)
        return _rooms[code]


def find(code: str) -> Room | None:
    return _rooms.get(code.upper())


def owned_by(browser: str) -> Room | None:
    return next((room for room in list(_rooms.values()) if room.owner == browser), None)


def count_followers() -> int:
    return sum(room.audience.size for room in list(_rooms.values()))


def end(room: Room) -> None:
    _rooms.pop(room.code, None)
    room.end()


def end_idle(now: float) -> None:
    for room in list(_rooms.values()):
        if now - room.last_used >= 60 * limits.IDLE_MINUTES:
            end(room)
