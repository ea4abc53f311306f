"""The pages that are connected to a room. Only the server's event loop changes them."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field

from explorer.errors import InputError
from explorer.room import limits

IN_ONE_TURN = 25  # Pages.
REPLACED = "This room is open in another of your tabs."


@dataclass(eq=False)
class Seat:
    """One connected page. Its task sleeps until it is woken, and then sends what is new."""

    browser: str  # Empty if it keeps no cookies.
    session: str = ""  # Streamlit's, for one of the lecturer's tabs.
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    reply: dict[str, object] | None = None  # To what the page last sent.
    dismissal: str = ""  # Why it must leave.


class Audience:
    def __init__(self) -> None:
        self.followers: dict[object, list[Seat]] = {}  # By browser.
        self.size = 0  # Followers' pages.
        self.lecturers: list[Seat] = []
        self._loop: asyncio.AbstractEventLoop | None = None

    def admit_follower(self, seat: Seat) -> None:
        tabs = self.followers.get(seat.browser, [])
        if self.size >= limits.FOLLOWERS and not tabs:
            raise InputError(f"This room is full: it takes {limits.FOLLOWERS:,} followers.")
        self.followers[seat.browser or seat] = tabs
        self.size += 1
        self._admit(seat, tabs, limits.TABS)

    def admit_lecturer(self, seat: Seat) -> None:
        self._admit(seat, self.lecturers, 4 * limits.TABS)

    def _admit(self, seat: Seat, among: list[Seat], most: int) -> None:
        """The oldest gives way, since a phone that has slept may have left a dead line behind."""
        self._loop = asyncio.get_running_loop()
        among.append(seat)
        for old in among[:-most]:
            old.dismissal = REPLACED
        wake([*among, *self.lecturers])

    def release(self, seat: Seat) -> None:
        if seat in self.lecturers:
            self.lecturers.remove(seat)
        else:
            self.size -= 1
            self.followers[seat.browser or seat].remove(seat)
            if not self.followers[seat.browser or seat]:
                del self.followers[seat.browser or seat]
        wake(self.lecturers)

    def wake_all(self) -> None:
        """Any thread may call this."""
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._wake_all)

    def _wake_all(self) -> None:
        followers = [seat for tabs in self.followers.values() for seat in tabs]
        _wake_in_turns([*self.lecturers, *followers])


def _wake_in_turns(seats: list[Seat]) -> None:
    """Between two turns the loop serves everyone else, such as the projector's own page."""
    wake(seats[:IN_ONE_TURN])
    if seats[IN_ONE_TURN:]:
        asyncio.get_running_loop().call_soon(_wake_in_turns, seats[IN_ONE_TURN:])


def wake(seats: Iterable[Seat]) -> None:
    for seat in seats:
        seat.woken.set()
