import pytest

from explorer.analysis.written_english import write_out

QUESTIONS = [
    "Where is the station?",
    "What's your name?",
    "How many cats do you have?",
    "When did she leave?",
    "Do you like cheese?",
    "Isn't it late?",
    "Can’t we stay?",
    "I am lost. where am I?",
]
STATEMENTS = [
    "I'm tired and I know it.",
    "When I got home, he was asleep.",
    "What a day.",
    "What you said is true.",
    "Do your homework.",
    "Have a nice day.",
    "Islands are small.",
    "However, it rained.",
]


@pytest.mark.parametrize("sentence", QUESTIONS + STATEMENTS)
def test_lower_case_without_a_last_mark_gets_both_back(sentence):
    assert write_out(sentence[:-1].lower()) == sentence


@pytest.mark.parametrize(
    "text", [*QUESTIONS, "Where is Tom.", "“Go!”", "OK.", "See i.e. this.", ""]
)
def test_what_is_already_written_out_is_left_alone(text):
    assert write_out(text) == text
