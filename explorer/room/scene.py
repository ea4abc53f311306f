"""A scene: what the lecturer's page shows after one run, in the form in which a room keeps it."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple
from urllib.parse import urlencode

from explorer import cache
from explorer.figures.safe import Html
from explorer.jobs import Task
from explorer.jobs.requests import Outcome, Request
from explorer.lessons import prose
from explorer.room import limits
from explorer.room.pieces import Piece, cut
from explorer.room.polls import Question
from explorer.views.layout import Control, NotReady, ProgressBar
from explorer.views.page import Page
from explorer.views.params import LONGEST_TEXT, Param
from explorer.views.spec import PageSpec
from explorer.visits.address import Address
from explorer.visits.answer import Answer, run_view
from explorer.visits.guide import NOTHING, Guidance, Stop
from explorer.visits.visit import is_on_an_upload

BEING_WORKED_OUT = "The picture is being worked out."
TOO_LARGE = "This picture is too large to send to phones. Look at the projector."


class Held(NamedTuple):
    """A value that a figure has changed in the browser. See `figures/static/link.js`."""

    path: str
    name: str
    value: str
    stamp: str


@dataclass(frozen=True)
class Picture:
    path: str
    words: Mapping[str, object]  # `Answer.words`
    pieces: Sequence[Piece]
    values: Mapping[str, str]  # The address that it was drawn from.
    label: Mapping[str, Sequence[str]]  # The value and stamp of each that the browser may change.
    params: Mapping[str, Param[Any]]  # What each accepts.
    boxes: Sequence[Control]  # Those into which a student's text can be put.

    def moved_by(self, held: Iterable[Held]) -> dict[str, str]:
        """What the lecturer has stepped or panned to, unless Python has set it since."""
        moved = {}
        for path, name, value, stamp in held:
            is_ours = path == self.path and name in self.label and stamp == self.label[name][1]
            if is_ours and len(value) <= LONGEST_TEXT:
                with suppress(ValueError, KeyError):
                    param = self.params[name]
                    moved[name] = value and param.format(param.parse(value))
        return moved

    def link(self, moved: Mapping[str, str], code: str) -> str:
        """It opens the view in the app, outside any lesson, and with a way back to the room."""
        values = {name: text for name, text in self.values.items() if name not in moved}
        values |= {name: text for name, text in moved.items() if text}
        fitting = {name: text for name, text in values.items() if len(text) <= LONGEST_TEXT}
        return f"./{self.path}?{urlencode(fitting | {'room': code})}"


@dataclass(frozen=True)
class Scene:
    words: Html = NOTHING  # Of a lesson's step.
    instead: Html = NOTHING  # A recap.
    note: str = ""  # Why there is no picture.
    question: Question | None = None
    picture: Picture | None = None
    # What the lecturer has brought, if the picture depends on any of it.
    private: frozenset[str] = field(default_factory=frozenset)


def without_view(guidance: Guidance, stop: Stop | None) -> Scene:
    """The lesson's part of a scene, which at a question or a recap is all of it."""
    instead = NOTHING if guidance.is_asking else guidance.instead
    return Scene(guidance.words, instead, question=question_at(stop))


def question_at(stop: Stop | None) -> Question | None:
    if stop is None or not (step := stop.step).ask:
        return None
    words, plain = prose.words_of(step, step.ask), prose.as_text(step, step.ask)
    return Question(words, step.kind, tuple(step.choices), (stop.name, stop.number), plain)


def with_view(
    scene: Scene, path: str, title: str, here: Address, answer: Answer, known: Iterable[Piece] = ()
) -> Scene:
    pieces = cut(answer.picture.envelope, known) if answer.picture else []
    note = ""
    if sum(len(piece.compressed) for piece in pieces) > limits.PICTURE_BYTES:
        pieces, note = [], TOO_LARGE
    elif not pieces and any(isinstance(part, ProgressBar) for part in answer.layout.above):
        note = BEING_WORKED_OUT
    label: Any = answer.label(here)["params"]
    controls = [part for part in answer.layout.parts if isinstance(part, Control)]
    boxes = [each for each in controls if each.widget in ("box", "live box")]
    words = answer.words(title, path, here) | {"link": ""}
    picture = Picture(path, words, pieces, here.for_view, label, answer.params, boxes)
    return replace(scene, note=note, picture=picture)


def is_anyones(spec: PageSpec, here: Address, answer: Answer) -> bool:
    """Whether a visitor who had brought nothing would be shown just the same at this address.

    The view is run again to see, so that no list of what is private can miss a new view.
    """
    if is_on_an_upload(answer.settings):
        return False
    anyones = run_view(spec, _Stranger(here.for_view))
    ours, theirs = ((each.picture, each.words("", "", here)) for each in (answer, anyones))
    return ours == theirs


class _Stranger(Page):
    """It starts no job, and has only the results that any visitor would be given."""

    def start(self, slot: str, lane: str, key: Hashable, make_task: Callable[[], Task]) -> Request:
        if not isinstance(known := cache.shared.get(key), Outcome):
            raise NotReady
        request = Request(slot, key)
        request.outcome = known
        return request

    def give_up(self, slot: str) -> None:
        """It has no job."""
