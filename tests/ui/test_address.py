"""What an address opens, and what it says afterwards."""

import pytest

from explorer.lessons import catalogue
from explorer.views.home.experiments import SENTENCE
from explorer.visits.pins import Pin, find


@pytest.mark.parametrize("page", ["", "masks", "self-attention"])
def test_a_link_opens_its_step_with_the_steps_settings_from_any_page(visit, page):
    step = catalogue.lessons()["attention"].steps[2]
    session = visit(page, lesson="attention", stop="3")
    assert session.page == step.page
    assert session.address == {"lesson": "attention", "stop": "3", **step.parameters}


def test_a_reload_while_the_lesson_waits_stays_on_that_page(visit):
    waiting = visit("", lesson="attention", stop="3").go("subwords").address
    assert visit("subwords", **waiting).page == "subwords"


def test_only_a_new_arrival_replaces_the_values(visit):
    session = visit("masks", text="One", arrival="1").set("text", "Two")
    assert session.run().address == {"text": "Two"}
    session.app.query_params = {"arrival": "2"}
    assert (session.run().address, session.sent["history"]["arrival"]) == ({}, "2")


@pytest.mark.parametrize(
    ("page", "name", "value"),
    [
        ("tokens", "source", "class-gone"),
        ("attention", "tab", "gone"),
        ("", "view", "gone"),
        ("masks", "model", "class-gone"),
    ],
)
def test_a_link_to_what_is_not_there_names_it(visit, page, name, value):
    assert f"{name}={value}" in visit(page, **{name: value}).text


def chosen_token(session):
    return int(session.sent["board"]["params"]["token"][0])


def test_the_chosen_token_stays_chosen_while_an_earlier_word_is_retyped(visit):
    session = visit("", token="3")
    last = len(session.panel["sentences"][0]["tokens"]) - 1
    session.go("", token=str(last))
    for name in ("Li", "", "Priya"):
        session.set("text", SENTENCE.replace("Lily", name))
        assert chosen_token(session) == len(session.panel["sentences"][0]["tokens"]) - 1
    assert int(session.address["token"]) > last


@pytest.mark.parametrize("page", ["attention", "masks", "transformer"])
def test_words_put_in_front_move_the_chosen_token_on_other_pages_too(visit, page):
    session = visit(page, text="Tom saw the big dog run home.", token="3")
    assert session.set("text", "Tom and Ben saw the big dog run home.").address["token"] == "5"


def test_a_replaced_word_stays_chosen_and_nothing_is_chosen_in_another_text():
    pin = Pin(list("abcdefg"), 2)
    assert [find(pin, list(text)) for text in ("XabYZdefg", "abdefg", "uvwxyz")] == [3, None, None]
