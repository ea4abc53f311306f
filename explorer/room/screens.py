"""What each kind of page is told of a room. `static/line.js` has the same shapes as types.

A follower's screen is made once for all, and from the server's own values alone.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from explorer.figures import packing
from explorer.lessons.judging import word_key
from explorer.room import limits, tally
from explorer.room.audience import Seat
from explorer.room.counting import count
from explorer.room.pieces import Piece
from explorer.room.polls import TYPED, Poll
from explorer.room.room import Room

SLICE = 96_000  # Bytes in one message. A phone that is stuck holds little more of our memory.
MOST_KEPT, MOST_KEPT_BYTES = 500, 10_000_000  # Pieces that one phone keeps.
MOST_LISTED = 300  # Typed answers on the desk.
NOT_SHARED = "This picture is made from the lecturer's own files. Look at the projector."
NOTHING_SHOWN = "You are in the room. What the lecturer shows will appear here."


@dataclass(eq=False)
class Screen:
    """What every follower is to see now."""

    contents: Mapping[str, object]
    pieces: Sequence[Piece]
    _updates: dict[object, list[bytes]] = field(default_factory=dict)

    def update(self, missing: tuple[Piece, ...], *, tidies: bool) -> list[bytes]:
        """Its length, its contents and the missing pieces. Most phones miss the same ones."""
        key = tuple(piece.name for piece in missing), tidies
        if key not in self._updates:
            sent = [[piece.name, len(piece.compressed)] for piece in missing]
            header = packing.envelope({**self.contents, "sent": sent, "tidies": tidies}, arrays={})
            whole = b"".join([header, *(piece.compressed for piece in missing)])
            whole = len(whole).to_bytes(4, "little") + whole
            self._updates[key] = [whole[at : at + SLICE] for at in range(0, len(whole), SLICE)]
        return self._updates[key]


class Feed:
    """What one phone has been sent. One that was slow skips to the present screen."""

    def __init__(self) -> None:
        self._screen: Screen | None = None
        self._kept: dict[str, int] = {}  # Sizes, by name.

    def catch_up(self, screen: Screen) -> list[bytes]:
        if screen is self._screen:
            return []
        before, self._screen = self._screen or screen, screen
        missing = {piece.name: piece for piece in screen.pieces if piece.name not in self._kept}
        is_full = len(self._kept) > MOST_KEPT or sum(self._kept.values()) > MOST_KEPT_BYTES
        tidies = is_full or before.contents["withdrawals"] != screen.contents["withdrawals"]
        if tidies:  # The phone then keeps only this screen's pieces.
            self._kept.clear()
        self._kept |= {piece.name: len(piece.compressed) for piece in screen.pieces}
        return screen.update(tuple(missing.values()), tidies=tidies)


_latest: WeakKeyDictionary[Room, tuple[int, Screen]] = WeakKeyDictionary()
_tallies: WeakKeyDictionary[Room, tuple[object, str]] = WeakKeyDictionary()


def of_followers(room: Room) -> Screen:
    """The very same object for as long as nothing in it has changed."""
    version, screen = _latest.get(room, (-1, None))
    if screen is None or version != room.version:
        with room.lock:
            version, new = room.version, _compose(room)
        screen = screen if screen and screen.contents == new.contents else new
        _latest[room] = version, screen
    return screen


def _compose(room: Room) -> Screen:
    scene, poll = room.scene, room.poll
    # The page takes a moment to follow "Ask again", and the last run had the answer in it.
    is_veiled = bool(room.of_lesson and not room.of_lesson.is_revealed)
    picture = None if room.awaits_agreement or is_veiled else scene.picture
    is_in_tally = bool(poll and poll.phase == "answer")  # The words begin with the answer too.
    words = "" if (is_veiled and scene.picture) or is_in_tally else scene.words.markup
    is_put_away = poll and poll.phase == "aside" and (poll.is_quick or not poll.round.votes)
    is_blank = not (words or scene.instead or picture or (poll and not is_put_away))
    note = NOT_SHARED if room.awaits_agreement else scene.note
    figure = None
    if picture:
        moved = picture.moved_by(room.held)
        figure = {
            **picture.words,
            "params": {name: value for name, (value, _) in picture.label.items()} | moved,
            "pieces": [piece.name for piece in picture.pieces],
            "link": "" if scene.private else picture.link(moved, room.code),
        }
    contents = {
        "words": words,
        "instead": scene.instead.markup,
        "note": note or (NOTHING_SHOWN if is_blank else ""),
        "figure": figure,
        "poll": _of_poll(room, poll) if poll and not is_put_away else None,
        "withdrawals": room.withdrawals,
    }
    return Screen(contents, picture.pieces if picture else [])


def _of_poll(room: Room, poll: Poll) -> dict[str, object]:
    question = poll.question
    return {
        "ballot": poll.round.ballot,
        "round": len(poll.rounds),
        "phase": poll.phase,
        "words": question.words.markup,
        "kind": question.kind,
        "choices": question.choices,
        "longest": limits.LONGEST_ANSWER.get(question.kind, 0),
        "tally": "" if poll.phase in ("open", "closed") else _tally(room, poll),
    }


def _tally(room: Room, poll: Poll) -> str:
    """A thousand votes are not counted again at each move of the map."""
    depends_on = (
        dict(poll.round.votes),
        poll.round.ballot,
        dict(poll.shown),
        poll.answer,
        poll.phase,
    )
    if _tallies.get(room, (None, ""))[0] != depends_on:
        _tallies[room] = depends_on, tally.draw(poll).markup
    return _tallies[room][1]


def own_vote(room: Room, browser: str) -> dict[str, object] | None:
    poll = room.poll
    if poll is None or browser not in poll.round.votes:
        return None
    return {"ballot": poll.round.ballot, "answer": poll.round.votes[browser]}


def of_lecturer(room: Room, seat: Seat) -> dict[str, object]:
    """The projector's page is never sent what students typed. Only the desk is."""
    with room.lock:
        scene, poll = room.scene, room.poll
        boxes = scene.picture.boxes if scene.picture else []
        return {
            "joined": len(room.audience.followers),
            "leader": room.leader if seat.session == room.leader else "",
            "runsWanted": room.runs_wanted,
            "awaitsAgreement": room.awaits_agreement,
            "hasAgreed": bool(room.agreed),
            "boxes": {box.param.name: box.param.label for box in boxes},
            "poll": poll and _to_lead(room, poll),
            "typed": _typed(poll) if poll and not seat.session else [],
        }


def _to_lead(room: Room, poll: Poll) -> dict[str, object]:
    return _of_poll(room, poll) | {
        "id": poll.id,
        "isQuick": poll.is_quick,
        "answered": len(poll.round.votes),
        "moves": [{"label": move.label, "key": move.key} for move in poll.moves()],
    }


def _typed(poll: Poll) -> list[dict[str, object]]:
    rows = count(poll, poll.rounds)[:MOST_LISTED] if poll.question.kind in TYPED else []
    return [
        {
            "key": word_key(row.label),
            "answer": row.label,
            "count": row.counts[-1],
            "isShown": not row.is_private,
        }
        for row in rows
    ]
