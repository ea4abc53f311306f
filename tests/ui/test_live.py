"""A live room: the lecturer's real session, with pages on the room's real addresses."""

import time
from contextlib import ExitStack

import pytest
import streamlit as st
from starlette.applications import Starlette
from starlette.testclient import TestClient, WebSocketDenialResponse

import explorer
from explorer import classroom
from explorer.figures import packing
from explorer.lessons import catalogue
from explorer.lessons.format import lesson_of
from explorer.room import hall, limits, sockets
from explorer.ui import live
from explorer.ui.server import cookie, invitation, routes
from scripts.follower import Page
from tests.ui.test_forgetting import forget_in_another_tab

SECRET = b"The zebrafish swam to the harbour at night. " * 9


class Peer(Page):
    """A page on one of the room's websockets."""

    def __init__(self, socket):
        super().__init__()
        self.socket, self.heard = socket, b""

    def say(self, **message):
        """Returns the refusal. All that had changed before the reply has come by then."""
        reply = "refusal" if message else "isAlive"
        self.told.pop(reply, None)
        self.socket.send_json(message)
        return self.wait_for(reply)

    def wait_for(self, name):
        while name not in self.told:
            event = self.socket.receive()
            self.heard += event.get("bytes") or event["text"].encode()
            self.hear(event.get("bytes") or event["text"])
        return self.told[name]

    def look(self):
        self.say()
        return self.screen

    def press(self, *keys):
        self.say()
        for key in keys:
            self.say(do="press", poll=self.told["state"]["poll"]["id"], key=key)

    def vote(self, answer):
        return self.say(ballot=self.look()["poll"]["ballot"], answer=answer)


class Lecture:
    def __init__(self, visit, http, stack):
        self.visit, self.http, self.stack = visit.press("Go live"), http, stack
        self.room = hall.owned_by(visit.browser)
        self.path = f"/course/nlp/room/{self.room.code.lower()}"
        self.lectern = self.connect(f"lead?session={self.room.leader}", visit.browser)
        self.phone = self.connect()

    def connect(self, path="follow", browser=None, **headers):
        headers["cookie"] = f"{cookie.NAME}={cookie.new_token() if browser is None else browser}"
        socket = self.http.websocket_connect(f"{self.path}/{path}", headers=headers)
        return Peer(self.stack.enter_context(socket))

    def get(self, path, browser=""):
        return self.http.get(self.path + path, headers={"cookie": f"{cookie.NAME}={browser}"})


@pytest.fixture
def go_live(visit, monkeypatch):
    monkeypatch.setattr(hall, "_rooms", {})
    for pause in ("READING_PAUSE", "LEAST_PAUSE", "DESK_PAUSE"):
        monkeypatch.setattr(sockets, pause, 0)
    with TestClient(Starlette(routes=routes.routes())) as http, ExitStack() as stack:
        yield lambda page, **values: Lecture(visit(page, presenter="1", **values), http, stack)


def test_the_answer_reaches_no_phone_before_reveal_and_outlasts_a_reload(go_live):
    lecture = go_live("", lesson="tour")
    phone, lectern = lecture.phone, lecture.lectern
    assert phone.vote("Tom") == ""
    lectern.press(1, 1)
    lecture.visit.press("Reveal")  # The page's own button, which the poll overrules.
    assert phone.look()["poll"]["tally"]
    before = phone.heard

    lectern.press(1)
    assert lecture.visit.run().has_figure
    answer = lecture.room.poll.solution.computed.sentence.text
    guess = answer[answer.index("(") : answer.index(")")]  # The model's probability.
    assert guess in phone.look()["poll"]["tally"]
    assert phone.envelope
    for given_away in (guess, "tiny-gpt", "✓", '"link"', '"pieces"'):
        assert given_away.encode() not in before
    assert lecture.visit.go("", lesson="tour", stop="1").has_figure

    lectern.say(do="move", poll=lecture.room.poll.id, label="Ask again")
    late = lecture.connect()
    assert late.look()["poll"]["round"] == 2
    assert guess.encode() not in late.heard  # Even before the lecturer's page has run again.
    assert not lecture.visit.run().has_figure


def test_a_free_texts_explanation_comes_with_reveal(go_live, monkeypatch):
    step = {"open": "/masks", "say": "So.", "ask": "Why?", "kind": "text", "explanation": "Peeks"}
    lesson = lesson_of({"format_version": 3, "title": "Own", "about": "Masks.", "step": [step]})
    monkeypatch.setattr(catalogue, "lessons", lambda: {"tour": lesson})
    lecture = go_live("masks", lesson="tour")
    lecture.lectern.press(1, 1)
    lecture.visit.run()
    assert lecture.phone.look()["poll"]["phase"] == "tally"
    assert b"Peeks" not in lecture.phone.heard
    lecture.lectern.press(1)
    lecture.visit.run()
    assert "Peeks" in lecture.phone.look()["poll"]["tally"]


def test_a_phone_is_told_the_answer_once_in_the_tally_and_then_above_the_picture(go_live):
    lecture = go_live("", lesson="tour")
    lecture.phone.vote("Tom")
    lecture.lectern.press(1, 1, 1)
    lecture.visit.run()
    answer = lecture.room.poll.solution.sentence.markup

    def where():
        screen = lecture.connect().look()
        return answer in screen["poll"]["tally"], answer in screen["words"]

    assert where() == (True, False)
    lecture.lectern.press(1)
    assert where() == (False, True)


def test_two_tabs_of_one_browser_have_one_vote_and_no_cookie_has_none(go_live):
    lecture, browser = go_live("", lesson="tour"), cookie.new_token()
    first, second = (lecture.connect(browser=browser) for _ in "ab")
    first.vote("Tom")
    assert second.wait_for("vote")["answer"] == "Tom"
    second.vote("dog")
    assert lecture.connect(browser="").vote("Lily")
    assert lecture.connect(browser=browser).wait_for("vote")["answer"] == "dog"
    tallies = lecture.get("/tallies.csv", lecture.visit.browser).text
    assert [line.split(",")[-3:-1] for line in tallies.splitlines()[1:]] == [
        ["Tom", "0"],
        ["Lily", "0"],
        ["dog", "1"],
    ]


def test_a_phone_has_the_lecturers_picture_and_only_the_steps_that_are_valid(go_live):
    lecture = go_live("self-attention", step="2")
    phone, stamp = lecture.phone, lecture.visit.sent["board"]["params"]["step"][1]
    assert phone.look()["figure"]["params"]["step"] == "2"
    assert phone.envelope == packing.pack(explorer.figure("/self-attention?step=2")).envelope

    def hold(by, name, value, stamp=stamp):
        by.say(do="hold", held=[["self-attention", name, value, stamp]])
        return phone.look()["figure"]

    figure = hold(lecture.lectern, "step", "5")
    assert figure["params"]["step"] == "5"
    assert figure["link"] == f"./self-attention?step=5&room={lecture.room.code}"
    second_tab = lecture.connect("lead?session=other", lecture.visit.browser)
    assert hold(second_tab, "step", "6") == hold(phone, "step", "6") == figure
    for refused in [("step", "999"), ("step", "<b>"), ("text", "mine"), ("step", "5", "stale")]:
        assert hold(lecture.lectern, *refused)["link"].startswith("./self-attention?step=2&room")

    lecture.visit.go("", sheet="attention")
    assert (phone.look()["figure"], phone.screen["words"]) == (None, "")


def test_what_students_type_goes_to_the_desk_alone_until_it_is_chosen(go_live):
    lecture = go_live("masks")
    lectern, other = lecture.lectern, lecture.connect()
    desk = lecture.connect("lead", lecture.visit.browser)
    lectern.say(do="ask", words="", kind="text", choices="")
    lecture.phone.vote("A <b>bold</b> cat sat")
    other.vote("Something rude")
    lectern.press(1, 1)
    desk.say()
    state = desk.told["state"]
    assert len(state["typed"]) == 2
    assert b"cat" not in lectern.heard + other.heard

    put = {"do": "put", "poll": state["poll"]["id"], "box": "text"}
    assert desk.say(**put, answer="Nobody sent this")
    assert not desk.say(**put, answer="A <b>bold</b> cat sat")
    assert lecture.visit.run().address["text"] == "A <b>bold</b> cat sat"
    assert "bold" in other.look()["figure"]["settings"]["text"]
    lectern.say()
    assert b"rude" not in lectern.heard


def test_an_uploads_picture_waits_for_agreement_and_forgetting_takes_it_back(go_live):
    lecture = go_live("text")
    phone, visit = lecture.phone, lecture.visit
    visit.upload(diary=SECRET)
    visit.go("tokens", source="upload")
    assert phone.look()["figure"] is None
    assert b"zebra" not in phone.heard
    assert b"diary" not in phone.heard
    visit.go("masks", source="stories")
    assert phone.look()["figure"]["link"]

    visit.go("tokens", source="upload")
    lecture.lectern.say(do="agree")
    assert phone.look()["figure"]["link"] == ""
    assert b"zebra" in phone.envelope
    forget_in_another_tab(visit.browser)
    assert (phone.look()["figure"], phone.pieces) == (None, {})
    assert not lecture.room.agreed


def test_a_picture_of_the_lecturers_own_vectors_waits_too(go_live):
    lecture = go_live("map", view="files")
    rows = "".join(f"zebra{n} {n} {n * n % 7} {n % 3 + 1}\n" for n in range(12))
    lecture.visit.post([("own.txt", rows.encode())]).wait("Reading")
    assert lecture.visit.go("map", model="file", view="cosines").has_figure
    assert lecture.phone.look()["figure"] is None
    assert lecture.room.awaits_agreement


def test_only_the_owner_leads_and_only_from_the_apps_own_pages(go_live):
    lecture = go_live("masks")
    owner, stranger = lecture.visit.browser, cookie.new_token()
    assert lecture.connect("lead", stranger).wait_for("dismissal")
    for path in ("/desk", "/tallies.csv"):
        assert [lecture.get(path, each).status_code for each in (owner, stranger)] == [200, 403]
    for origin in ("http://testserver:8000", "null"):
        with pytest.raises(WebSocketDenialResponse):
            lecture.connect("lead", owner, origin=origin)
    assert lecture.connect("lead", owner, origin="http://testserver").wait_for("state")
    for message in [{"do": "end"}, {"ballot": "1", "answer": 1}, {"answer": "a" * 60_000}]:
        assert lecture.phone.say(**message)
    assert owner.encode() not in lecture.phone.heard
    assert not lecture.room.has_ended


def test_a_full_room_refuses_and_an_idle_one_ends(go_live, visit, monkeypatch):
    monkeypatch.setattr(limits, "FOLLOWERS", 1)
    monkeypatch.setattr(limits, "ROOMS", 1)
    lecture = go_live("masks")
    lecture.phone.look()
    assert "full" in lecture.connect().wait_for("dismissal")
    assert "message problem" in visit("masks", presenter="1").press("Go live").markup
    hall.end_idle(time.monotonic() + 60 * (limits.IDLE_MINUTES - 1))
    assert lecture.get("").status_code == 200
    hall.end_idle(time.monotonic() + 60 * limits.IDLE_MINUTES)
    assert lecture.phone.wait_for("hasEnded")
    assert lecture.get("").status_code == 404


def test_a_followers_first_load_is_under_500_kb_and_has_no_vega(go_live):
    lecture = go_live("masks")
    script = lecture.http.get(f"/{routes.package_path()}/joined/phone.js")
    assert lecture.get("").num_bytes_downloaded + script.num_bytes_downloaded < 500_000
    assert "point_map.js" in script.text
    assert "vegaEmbed" not in script.text


@pytest.mark.parametrize(
    ("given", "listening_on", "root"),
    [
        ("", "127.0.0.1", ""),
        ("", "0.0.0.0", "http://192.0.2.7:8501/nlp"),
        ("http://192.0.2.9:8501", "0.0.0.0", "http://192.0.2.9:8501/nlp"),
        ("https://class.example/course/nlp/", "127.0.0.1", "https://class.example/course/nlp"),
    ],
)
def test_the_link_is_one_that_phones_can_reach(monkeypatch, given, listening_on, root):
    options = {"server.address": listening_on, "server.port": 8501, "server.baseUrlPath": "nlp"}
    monkeypatch.setattr(st, "get_option", options.get)
    monkeypatch.setattr(invitation, "local_addresses", lambda: ["192.0.2.7"])
    monkeypatch.setenv(classroom.URL, given)
    assert live.root_for_phones("http://localhost:8501") == root
