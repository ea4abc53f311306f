"""Questions, their answers, and each student's variant."""

from collections import Counter

import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import chisquare

from explorer.errors import InputError
from explorer.lessons import prose, sheets, variants
from explorer.lessons.checking import check_lesson
from explorer.lessons.judging import solve
from tests.lessons.small_sheets import lesson

NUMBER = {"ask": "?", "kind": "number", "right": 0.56}
CELL = {"ask": "?", "kind": "number", "answer": {"what": "cell", "table": 0, "row": 2, "column": 3}}
SOFTMAX = CELL | {"open": "/self-attention?view=softmax&scores=0,0,2,0,1"}
MATRIX = {"rows": 2, "columns": 2, "least": -1, "most": 2}


def solution(step):
    return solve(variants.step_for(lesson(step), 1))


@pytest.mark.parametrize("question", [NUMBER, SOFTMAX])
def test_a_number_is_right_however_it_is_typed_within_its_tolerance(question):
    found = solution(question)
    assert all(found.marks(typed) for typed in ["0.56", ".56", "0,56", "56%", "14/25", "0.57"])
    assert [found.marks(typed) for typed in ["0.58", "56", "-0.56", "", "much"]] == [False] * 5


def test_a_word_is_right_whatever_its_capitals_and_a_free_text_is_not_marked():
    found = solution({"ask": "?", "kind": "word", "right": ["Tokyo", "Tōkyō"]})
    assert [found.marks(each) for each in [" tokyo.", "TŌKYŌ", "kyoto", ""]] == [1, 1, 0, 0]
    assert solution({"ask": "Why?"}).marks("Because.") is None


def test_what_is_right_marks_even_where_the_model_errs():
    analogy = {"what": "analogy", "model": "skipgram", "a": "germany", "b": "berlin", "c": "spain"}
    question = {"ask": "?", "choices": ["madrid", "barcelona"], "answer": analogy}
    both = solution(question | {"right": "madrid"})
    assert (both.right_choices, both.computed.best) == (["madrid"], "barcelona")
    assert "✓" in both.verdict("madrid").text
    assert "✗" not in solution(question).verdict("madrid").text
    nearest = {"what": "cell", "table": 1, "row": 0, "column": 0}
    clicked = {"open": "/subwords?word=teacher", "ask": "?", "kind": "word", "answer": nearest}
    assert "✗" not in solution(clicked).verdict("tutor").text


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (NUMBER | {"tolerence": 1}, "`tolerence` means nothing"),
        (NUMBER | {"tolerance": -1}, "0 or more"),
        (NUMBER | {"right": "half"}, "its answer is “half”"),
        ({"ask": "?", "kind": "word"}, "needs a right answer"),
        ({"ask": "?", "choices": ["a", "b"], "right": "c"}, "not among its choices"),
        ({"say": "{{a}} {{b}}", "vary": {"a": [1, 2], "b": [1]}}, "equally many"),
        ({"say": "{{a}} {{b}}", "vary": {"a": [1, 2]}}, "Nothing called {{b}}"),
        ({"vary": {"z": MATRIX}}, "neither the link nor the words"),
        ({"say": "{{mask}}", "vary": {"mask": ["causal"]}}, "Put mask= into the link"),
        ({"open": "/masks?mask=none", "vary": {"mask": ["causal", "odd"]}}, "mask=odd"),
        ({"open": "/masks?view=nothing"}, "view=nothing"),
        ({"say": r"$\frac{1}$ $\nothing$"}, "formula"),
        (CELL | {"open": "/tokens?source=upload"}, "student's own text"),
        (CELL | {"open": "/lab"}, "trained"),
        (SOFTMAX | {"answer": CELL["answer"] | {"row": 9}}, "no longer has the cell"),
    ],
)
def test_a_faulty_step_is_refused_with_its_reason(step, message):
    with pytest.raises(InputError, match=message):
        check_lesson(lesson(step), "a.toml")


def test_a_name_gives_one_variant_however_it_is_typed_and_the_draws_are_even():
    sheet = lesson({"open": "/self-attention?view=own&x=1", "vary": {"x": MATRIX}})

    def drawn(name):
        return variants.step_for(sheet, 1, name).parameters["x"]

    assert drawn("Zoë  O'Neil ") == drawn("ZOE\u0308 O’NEIL") != drawn("Zoe O'Neil")
    numbers = Counter(",".join(drawn(str(n)).replace(";", ",") for n in range(500)).split(","))
    assert set(numbers) == {"-1", "0", "1", "2"}
    assert chisquare(list(numbers.values())).pvalue > 0.01


def test_lists_go_side_by_side_and_their_entries_stay_text():
    vary = {"word": ["*hot*", "<up>"], "opposite": ["cold", "down"]}
    sheet = lesson({"ask": "{{word}}", "kind": "word", "right": "{{opposite}}", "vary": vary})
    steps = [variants.step_for(sheet, 1, str(number)) for number in range(20)]
    pairs = {(prose.markdown(step.ask).text, *step.right) for step in steps}
    assert pairs == {("*hot*", "cold"), ("<up>", "down")}


def test_a_sheets_version_follows_what_is_asked_and_not_how_it_is_marked():
    version = lesson(NUMBER).version
    assert lesson(NUMBER | {"right": 1, "tolerance": 0.5, "points": 3}).version == version
    assert lesson(NUMBER | {"ask": "??"}).version != version
    assert lesson(NUMBER, NUMBER).version != version


@pytest.mark.parametrize("student", ["Ada", "Grace", "20270123", "李明"])
def test_the_bundled_tasks_by_hand_have_the_answers_that_their_words_ask_for(student):
    steps = variants.steps_for(sheets.open_sheet("attention"), student)

    def matrix(task, name):
        rows = steps[task].parameters[name].split(";")
        return np.array([row.split(",") for row in rows], dtype=float)

    x, numbers = matrix(3, "x"), matrix(4, "x")[0]
    expected = [
        (matrix(0, "x") @ matrix(0, "wq"))[2] @ (matrix(0, "x") @ matrix(0, "wk"))[0],
        softmax(matrix(1, "scores")[0])[2],
        softmax(matrix(2, "k") @ matrix(2, "q")[0] / 2**0.5)[1],
        softmax(x[:2] @ x[1] / 2**0.5) @ x[:2, 0],
        (numbers[0] - numbers.mean()) / numbers.std(),
        np.sin(matrix(5, "position").item() / 10),
    ]
    computed = [solve(step).computed.number for step in steps[: len(expected)]]
    assert computed == pytest.approx(expected, abs=1e-4)
