"""One room: its scene, its polls, and who leads it.

The lecturer's runs call it from their threads, and the sockets from the event loop. So nothing
slow is done while its lock is held.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from cachetools import TTLCache

from explorer.errors import InputError
from explorer.room import limits
from explorer.room.audience import Audience
from explorer.room.polls import TOO_LATE, Move, Poll, Question, Round
from explorer.room.scene import Held, Scene
from explorer.views.layout import Changes

NO_COOKIES = "To vote, allow this site's cookies and reload. They keep one vote for each browser."
NO_MORE_QUESTIONS = (
    f"A room takes {limits.QUESTIONS} questions. Download the tallies, and open another room."
)


class Room:
    def __init__(self, code: str, owner: str) -> None:
        self.code = code
        self.owner = owner  # The cookie of the browser that opened it.
        self.leader = ""  # The session of that browser's one tab which the class follows.
        self.audience = Audience()
        self.lock = threading.RLock()
        self.version = 0  # It grows with each change that all may see.
        self.last_used = time.monotonic()
        self.has_ended = False

        self.scene = Scene()
        self.held: list[Held] = []
        self.agreed: frozenset[str] = frozenset()  # What the lecturer has agreed to show.
        self.withdrawals = 0  # At each, phones drop the pictures that they have kept.

        self.polls: list[Poll] = []
        self.of_lesson: Poll | None = None
        self.quick: Poll | None = None
        self.runs_wanted = 0  # The leading tab runs its page again when this grows.
        self._to_put: tuple[str, Changes] | None = None  # Into the view at this path.
        self._answered_at: TTLCache[str, deque[float]] = TTLCache(
            limits.VOTERS, limits.BURST_SECONDS
        )

    @contextmanager
    def changing(self) -> Iterator[None]:
        with self.lock:
            yield
            self.version += 1
            self.last_used = time.monotonic()
        self.audience.wake_all()

    # What the class sees.

    def lead_from(self, session: str) -> None:
        with self.changing():
            self.leader = session
            self.held = []  # Their stamps were another session's.

    def show(self, scene: Scene) -> None:
        """A question opens its vote as the lecturer comes to it, and is as they left it later."""
        with self.changing():
            self.scene = scene
            poll = self.poll_of(scene.question)
            if scene.question and not poll and len(self.polls) < limits.QUESTIONS:
                poll = Poll(scene.question)
                if scene.picture:  # It was revealed before the room was opened.
                    poll.phase, poll.is_revealed = "aside", True
                self.polls.append(poll)
            if poll and poll is not self.of_lesson:
                self._put_quick_away()
            self.of_lesson = poll

    def hold(self, held: list[Held]) -> None:
        with self.changing():
            self.held = held

    @property
    def awaits_agreement(self) -> bool:
        return not self.scene.private <= self.agreed

    def agree(self) -> None:
        with self.changing():
            self.agreed |= self.scene.private

    def withdraw(self) -> None:
        with self.changing():
            self.agreed = frozenset()
            self.withdrawals += 1

    def forget(self) -> None:
        """All that the lecturer had brought or typed leaves the room and the phones."""
        with self.changing():
            self.scene = Scene()
            self.held = []
            self.withdraw()
            self.runs_wanted += 1

    def end(self) -> None:
        with self.changing():
            self.has_ended = True

    # Questions.

    @property
    def poll(self) -> Poll | None:
        """A quick question interrupts a lesson's, which goes on once that one is put aside."""
        is_lesson_asking = self.of_lesson and self.of_lesson.phase != "aside"
        if self.quick and not (self.quick.phase == "aside" and is_lesson_asking):
            return self.quick
        return self.of_lesson

    def poll_of(self, question: Question | None) -> Poll | None:
        return next((poll for poll in self.polls if poll.question == question), None)

    def copy_polls(self) -> list[Poll]:
        """For counting in another thread while votes still come in."""
        with self.lock:
            return [
                replace(poll, rounds=[Round(r.ballot, dict(r.votes)) for r in poll.rounds])
                for poll in self.polls
            ]

    def ask(self, question: Question) -> None:
        with self.changing():
            if len(self.polls) >= limits.QUESTIONS:
                raise InputError(NO_MORE_QUESTIONS)
            self._put_quick_away()
            self.quick = Poll(question)
            self.polls.append(self.quick)

    def _put_quick_away(self) -> None:
        if self.quick:
            self.quick.phase = "aside"
        self.quick = None

    def move(self, poll: Poll, is_wanted: Callable[[Move], bool]) -> None:
        with self.changing():
            was_revealed = poll.is_revealed
            if move := next(filter(is_wanted, poll.moves()), None):
                poll.make(move)
            if poll.is_revealed != was_revealed or (poll.is_revealed and poll.answer is None):
                self.runs_wanted += 1

    def put(self, poll: Poll, answer: str, name: str) -> None:
        """Have the leading tab write a student's text into one of its view's boxes."""
        with self.changing():
            picture = self.scene.picture
            boxes = {box.param.name: box for box in picture.boxes} if picture else {}
            if not (picture and name in boxes and poll.has_typed(answer)):
                raise InputError("The view no longer has that box, or the answer has changed.")
            self._to_put = picture.path, {**dict.fromkeys(boxes[name].resets), name: answer}
            poll.phase = "aside"
            self.runs_wanted += 1

    def take_put(self, path: str) -> Changes:
        with self.lock:
            (meant_for, changes), self._to_put = self._to_put or (path, {}), None
        return changes if meant_for == path else {}

    def vote(self, browser: str, ballot: int, answer: str) -> None:
        if not browser:
            raise InputError(NO_COOKIES)
        with self.lock:
            self._check_rate(browser)
            if self.poll is None:
                raise InputError(TOO_LATE)
            if sum(len(each.votes) for poll in self.polls for each in poll.rounds) >= limits.VOTES:
                raise InputError(f"This room has had the {limits.VOTES:,} votes that it takes.")
            self.poll.vote(browser, ballot, answer)

    def _check_rate(self, browser: str) -> None:
        now = time.monotonic()
        times = self._answered_at.get(browser) or deque(maxlen=limits.ANSWERS_IN_A_BURST)
        if len(times) == times.maxlen and now - times[0] < limits.BURST_SECONDS:
            raise InputError(
                f"You can answer {limits.ANSWERS_IN_A_BURST} times in {limits.BURST_SECONDS} "
                "seconds. Wait a moment, and send it again."
            )
        times.append(now)
        self._answered_at[browser] = times
