"""Going live: handing each run of the lecturer's page to their room. See `explorer/room/`."""

from dataclasses import replace
from functools import lru_cache
from urllib.parse import urlsplit

import segno
import streamlit as st

from explorer.errors import InputError
from explorer.figures import safe
from explorer.lessons import prose
from explorer.lessons.judging import solve
from explorer.room import documents, hall, scene
from explorer.room.room import NO_MORE_QUESTIONS, Room
from explorer.room.scene import Scene
from explorer.ui import component, internals
from explorer.ui.drawing import words
from explorer.ui.server import cookie, hosts, invitation, rooms
from explorer.ui.session import address, student, uploads
from explorer.ui.session.belongings import Belongings
from explorer.views.spec import PageSpec, View
from explorer.visits import guide
from explorer.visits.answer import Answer
from explorer.visits.guide import Guidance, Stop

ONLY_HERE = (
    "Phones cannot reach this link, since the server listens only on this machine. Start it with "
    "“attention-explorer --host 0.0.0.0”, or give its public address in --url."
)
OTHER_ORIGIN = "Behind a proxy, a room needs the server's public address. Give it in --url."
NO_COOKIES = "A room knows its lecturer by a cookie. Allow this site's cookies, and reload."
WAY_BACK = '<a class="way-back" href="./room/{}">Back to the room</a>'


def _own_room() -> Room | None:
    return hall.owned_by(uploads.own().token)


def _led_room() -> Room | None:
    """The browser's room, if this is the tab that its class follows."""
    room = _own_room()
    return room if room and room.leader == internals.session_id() else None


def is_leading() -> bool:
    return _led_room() is not None


def catch_up() -> None:
    """Before the lesson is drawn. In a live room, it is the poll that says what is revealed."""
    words.message(st.session_state.pop("room_problem", ""), is_problem=True)
    if room := _led_room():
        visit = address.visit()
        visit.here.change(room.take_put(visit.path))
        if poll := room.poll_of(scene.question_at(guide.stop_of(visit))):
            visit.revealed = poll.question.place if poll.is_revealed else None
            visit.guess = ""


def show_guidance(guidance: Guidance, *, has_view: bool) -> None:
    """Where a view follows, the class gets the step's words and its picture together."""
    st.session_state["scene"] = None
    if not (room := _led_room()):
        return
    values = address.current().values
    if "sheet" in values:
        room.show(Scene())
        return
    stop = None if "paused" in values else guide.stop_of(address.visit())
    st.session_state["scene"] = scene.without_view(guidance, stop)
    if stop and not guidance.is_asking:
        _reveal(room, stop)
    if not has_view:
        room.show(st.session_state["scene"])
    if guidance.is_asking and room.of_lesson is None:
        words.message(NO_MORE_QUESTIONS, is_problem=True)


def _reveal(room: Room, stop: Stop) -> None:
    poll = room.poll_of(scene.question_at(stop))
    if poll is None or poll.answer is not None:
        return
    try:
        solution = solve(stop.step)
        answer = safe.sentences(solution.sentence, prose.words_of(stop.step, stop.step.explanation))
    except InputError as error:
        solution, answer = None, safe.as_html(str(error))
    with room.changing():
        if poll.is_revealed:
            poll.solution, poll.answer = solution, answer


def show_view(spec: PageSpec, view: View, answer: Answer) -> None:
    room, begun = _led_room(), st.session_state.get("scene")
    if room is None or begun is None:
        return
    here, own = address.current(), uploads.own()
    known = room.scene.picture.pieces if room.scene.picture else []
    whole = scene.with_view(begun, address.open_path(), spec.title_of(view), here, answer, known)
    if (brought := _names_of(own)) and not scene.is_anyones(spec, here, answer):
        whole = replace(whole, private=brought)
    # Another tab may have had everything forgotten while the view ran.
    if st.session_state["forgotten_at"] == student.current().forgotten_at:
        room.show(whole)


def _names_of(own: Belongings) -> frozenset[str]:
    """An agreement holds for these, and not for whatever the lecturer brings later."""
    digests = [each.digest for each in (own.text, own.second_text, own.vectors) if each]
    return frozenset([*digests, *([own.model.key] if own.model else [])])


def draw_way_back() -> None:
    """For a follower who has come by "Try it myself"."""
    code = address.current().values.get("room", "")
    if code.isascii() and code.isalpha():
        words.write(safe.fill(WAY_BACK, code))


def draw_corner() -> None:
    """The button that opens a room, or else the lectern from which it is led."""
    values = address.current().values
    is_teaching = address.is_presenting() or "lesson" in values
    if room := _own_room():
        _draw_lectern(room)
    elif is_teaching and not (st.context.is_embedded or "sheet" in values or "room" in values):
        st.button("Go live", "go-live", on_click=_go_live, type="tertiary")


def _go_live() -> None:
    """Open the browser's room, unless it has one, and lead it from this tab."""
    origin = st.context.headers.get("origin")  # Every browser sends one.
    try:
        if not rooms.is_own_origin(origin, st.context.headers.get("host")):
            raise InputError(OTHER_ORIGIN)
        if origin and cookie.token_in(st.context.cookies) is None:
            raise InputError(NO_COOKIES)
        hall.open_room(uploads.own().token).lead_from(internals.session_id())
    except InputError as error:
        st.session_state["room_problem"] = str(error)


def _draw_lectern(room: Room) -> None:
    key = f"lectern-{address.open_path()}"

    def hear() -> None:
        """Any other wish is only for another run."""
        if st.session_state[key].get("wish") == "lead":
            _go_live()

    origin = st.context.headers.get("origin", "http://localhost")
    root = root_for_phones(origin)
    link = f"{root or origin + _base_path()}/room/{room.code}"
    data = {
        "code": room.code,
        "link": link,
        "qr": _as_qr_code(link),
        "warning": "" if root else ONLY_HERE,
        "session": internals.session_id(),
        "style": documents.style(("figure.css", "prose.css"), "lectern"),
    }
    with st.container(key="lectern", width="content"):
        lectern = component.of("lectern", "../../room/static/lectern.js")
        lectern(key=key, data=data, on_wish_change=hear)


def _base_path() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".removesuffix("/")


def root_for_phones(origin: str) -> str:
    """`origin` is where the lecturer has the app. Empty if no other machine can reach it."""
    public, seen = hosts.public_url(), urlsplit(origin + _base_path())
    if public.hostname:
        path = public.path.removesuffix("/") or _base_path()
        return f"{public.scheme}://{public.netloc}{path}"
    if seen.hostname not in (*hosts.OWN_NAMES, *invitation.EVERY_INTERFACE):
        return seen.geturl()
    listening_on = st.get_option("server.address") or invitation.EVERY_INTERFACE[0]
    if listening_on in invitation.EVERY_INTERFACE and (found := invitation.local_addresses()):
        return f"{seen.scheme}://{found[0]}:{st.get_option('server.port')}{_base_path()}"
    return ""


@lru_cache(maxsize=64)
def _as_qr_code(link: str) -> str:
    return segno.make(link, micro=False).png_data_uri(scale=4)
