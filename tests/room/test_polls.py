"""Votes, and how they are counted."""

import csv
import io

import pytest
from lxml import html

from explorer import InputError
from explorer.lessons.judging import solve
from explorer.lessons.lesson import Step
from explorer.room import counting, limits, tally
from explorer.room.polls import BACK, FORWARD, Poll, Question, quick_question
from explorer.room.room import Room
from explorer.room.scene import Scene


def poll_of(kind, answers=(), choices=()):
    asked = quick_question("", kind, choices)
    poll = Poll(Question(asked.words, kind, asked.choices, place=("lesson", 1)))
    cast(poll, answers)
    return poll


def cast(poll, answers):
    for browser, answer in enumerate(answers):
        poll.vote(str(browser), poll.round.ballot, answer)


def press(poll, *keys):
    for key in keys:
        poll.make(next(move for move in poll.moves() if move.key == key))


def reveal(poll, *right):
    question = poll.question
    step = Step("", {}, "", ask="?", kind=question.kind, choices=question.choices, right=right)
    poll.solution = solve(step)
    poll.answer = poll.solution.sentence


def counted(poll):
    return {row.label: row.counts for row in counting.in_few_rows(poll, poll.rounds)}


def test_a_browser_has_one_vote_which_it_can_change_until_the_close():
    poll = poll_of("choice", ["a", "a"], choices="ab")
    poll.vote("0", poll.round.ballot, "b")
    press(poll, FORWARD)
    with pytest.raises(InputError):
        poll.vote("1", poll.round.ballot, "b")
    assert counted(poll) == {"a": [1], "b": [1]}


def test_a_late_vote_is_not_counted_for_the_next_round_or_question():
    poll, following = poll_of("choice", ["a"], choices="ab"), poll_of("choice", choices="ab")
    first = poll.round.ballot
    press(poll, FORWARD, FORWARD, BACK)
    for each in (poll, following):
        with pytest.raises(InputError):
            each.vote("late", first, "a")
    cast(poll, ["b", "b"])
    assert counted(poll) == {"a": [1, 0], "b": [0, 2]}


def test_the_clicker_goes_from_the_vote_to_the_picture_and_a_slip_adds_no_round():
    poll, phases = poll_of("choice", ["a"], choices="ab"), []
    for key in (FORWARD, BACK, FORWARD, FORWARD, BACK, FORWARD, FORWARD, FORWARD, FORWARD):
        assert poll.is_revealed == ("answer" in phases)
        press(poll, key)
        phases.append(poll.phase)
    assert " ".join(phases) == "closed open closed tally open closed tally answer aside"
    assert len(poll.rounds) == 1


@pytest.mark.parametrize(
    ("kind", "answer"),
    [
        *[("number", each) for each in ("half", "nan", "1.8e308", "-1e101", "1/0", "", "9" * 61)],
        *[("word", " \x00 "), ("word", "w" * 41), ("text", "t" * 201), ("choice", "c")],
    ],
)
def test_an_answer_that_is_refused_leaves_the_earlier_one(kind, answer):
    poll = poll_of(kind, ["1"], choices="12")
    with pytest.raises(InputError):
        cast(poll, [answer])
    assert poll.round.votes == {"0": "1"}


def test_numbers_are_grouped_as_people_type_them():
    poll = poll_of("number", ["0.56", "0,56", "56%", "14/25", "1,250", "1250", "−0", "0", "-3"])
    assert list(counted(poll).items()) == [("−3", [1]), ("0", [2]), ("0.56", [4]), ("1250", [2])]


def test_a_fraction_is_short_on_the_screen_and_whole_in_the_file():
    poll = poll_of("number", ["1/3", "2/6", "1234.56", "1234567891"])
    assert counted(poll) == {"about 0.3333": [2], "1234.56": [1], "1234567891": [1]}
    assert ",0.3333333333,2," in counting.as_sheet([poll])


def test_a_number_that_can_be_read_in_two_ways_stays_as_it_was_typed():
    poll = poll_of("number", ["65,536", "65,536", "512"])
    assert counted(poll) == {"65,536": [2], "512": [1]}
    reveal(poll, "65536")
    assert counted(poll) == {"65536": [2], "512": [1]}


def test_sentences_are_called_others_only_beside_one_that_is_shown():
    long = "It hides the future from each token."
    poll = poll_of("text", [long, "No idea"])
    (row,) = counting.in_few_rows(poll, poll.rounds)
    assert (row.is_private, row.counts) == (True, [2])
    poll.show(long, is_shown=True)
    assert counted(poll) == {long: [1], "Others": [1]}
    assert html.fromstring(tally.draw(poll).markup).find_class("wordy")


def test_after_reveal_the_right_row_has_all_who_would_be_marked_right():
    answers = ["1,250", "1250", "1.255", "1.27", "1.245"]
    poll = poll_of("number", answers)
    reveal(poll, "1.25")
    (right,) = (row for row in counting.in_few_rows(poll, poll.rounds) if row.is_right)
    assert right.counts == [sum(map(poll.solution.marks, answers))] == [3]
    assert "60%" in html.fromstring(tally.draw(poll).markup).find_class("answer")[0].text_content()


def test_scattered_numbers_are_rounded_into_a_few_rows_and_none_is_lost():
    poll = poll_of("number", [str(200 + n) for n in range(300)] + ["1e100", "5e-324"])
    rows = counted(poll)
    assert len(rows) <= counting.MOST_ROWS + 1
    assert sum(count for (count,) in rows.values()) == 302
    assert [rows[f"about {middle}"] for middle in (250, 300, 350, 400, 450)] == [[50]] * 5


def test_a_typed_word_is_drawn_only_once_it_is_chosen_and_then_as_text():
    poll = poll_of("word", ["Lily", " lily.", "“LILY”", "<b>rude</b>", "Tom"])
    assert not any(word in tally.draw(poll).markup.lower() for word in ("lily", "rude", "tom"))
    poll.show("<b>rude</b>", is_shown=True)
    poll.show("never sent", is_shown=True)
    reveal(poll, "LiLy")
    picture = html.fromstring(tally.draw(poll).markup)
    assert [each.text for each in picture.iterfind(".//th/bdi")] == ["LiLy", "<b>rude</b>"]
    assert [each.text for each in picture.iterfind(".//td//small")] == ["3", "1", "1"]


def test_the_csv_file_has_each_round_and_runs_no_formula():
    poll = poll_of("word", ["=1+1", "cat", "Cat"])
    press(poll, FORWARD, FORWARD, BACK)
    cast(poll, ["cat"])
    reveal(poll, "cat")
    rows = csv.DictReader(io.StringIO(counting.as_sheet([poll])))
    assert [(row["round"], row["answer"], row["votes"], row["right"]) for row in rows] == [
        ("1", "cat", "2", "yes"),
        ("1", "'=1+1", "1", "no"),
        ("2", "cat", "1", "yes"),
        ("2", "'=1+1", "0", "no"),
    ]


def test_a_browser_that_answers_too_fast_is_refused_and_no_other():
    room = Room("CODE", "owner")
    room.ask(quick_question("", "number", []))
    for number in range(limits.ANSWERS_IN_A_BURST):
        room.vote("hasty", room.poll.round.ballot, str(number))
    with pytest.raises(InputError, match=str(limits.BURST_SECONDS)):
        room.vote("hasty", room.poll.round.ballot, "99")
    room.vote("calm", room.poll.round.ballot, "99")
    assert room.poll.round.votes == {"hasty": "9", "calm": "99"}


def test_a_lessons_question_goes_on_after_a_quick_one_and_is_as_it_was_left():
    room, asking = Room("CODE", "owner"), Scene(question=poll_of("word").question)
    room.show(asking)
    of_lesson = room.poll
    room.ask(quick_question("", "word", []))
    assert room.poll is not of_lesson
    press(room.poll, FORWARD, FORWARD, FORWARD)
    assert room.poll is of_lesson
    room.show(Scene())
    with pytest.raises(InputError):
        room.vote("late", of_lesson.round.ballot, "word")
    room.show(asking)
    assert room.poll is of_lesson
