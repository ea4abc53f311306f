"""What is sent to a browser while a task is open is searched for the task's answer."""

import json
import math
import re
from dataclasses import replace

import numpy as np
import pytest

from explorer import read_corpus
from explorer.figures import safe
from explorer.lessons import catalogue, cells, variants
from explorer.lessons.format import step_of
from explorer.lessons.holding_back import hold_back
from explorer.views import spec
from explorer.views.headless import ImpatientPage
from explorer.visits.answer import run_view
from explorer.visits.homework import OpenTask
from tests.sampling import sampled

OWN = "/self-attention?view=own&x=1,0;0,2;1,1"
VIEWS = [
    OWN,
    f"{OWN}&step=2",
    f"{OWN}&step=3&mask=causal",
    "/self-attention?view=own&step=7",
    "/self-attention?view=softmax",
    "/self-attention?view=hand",
    "/self-attention?view=ladder&step=3",
    "/self-attention?step=7",
    "/transformer?view=norm&x=1,2,6&step=2",
    "/transformer?view=layers&step=2",
    "/vectors?view=cosine",
    "/positions",
    "/positions?view=rotation&step=3",
    "/attention",
    "/masks",
    "/",
    "/positions?view=similarity",
    "/attention?tab=geometry&step=5",
    "/map?word=hot",
    "/map?view=cosines",
    "/counts?step=2",
    "/ngrams",
]


def task(address, **fields):
    return step_of({"open": address, "say": "", "ask": "What?", "kind": "number"} | fields)


def on_cell(address, table, row, column, **fields):
    cell = {"what": "cell", "table": table, "row": row, "column": column}
    return task(address, answer=cell, **fields)


def answer_to(step, *, is_held=True):
    held = OpenTask(step) if is_held else None
    return run_view(spec.load(step.page), ImpatientPage(step.parameters), held)


def all_that_is_sent(answer):
    """As text, and as the numbers of the envelope's arrays."""
    around = [answer.layout.parts, answer.maths, answer.formula, answer.settings, answer.caption]
    if answer.picture is None:
        return repr(around), np.array([])
    envelope = answer.picture.envelope
    end = 4 + int.from_bytes(envelope[:4], "little")
    header = json.dumps(json.loads(envelope[4:end]), ensure_ascii=False)
    return header + repr(around), np.frombuffer(envelope[end:], "<f4")


def tells(answer, number):
    text, arrays = all_that_is_sent(answer)
    written = [float(each) for each in re.findall(r"-?\d+\.\d{4,}", text.replace("−", "-"))]
    is_rounded = round(number, 4) in written
    return is_rounded or np.isclose([*written, *arrays], number, rtol=1e-6, atol=0).any()


def held_tables(step):
    return hold_back(cells.figure_at_once(step), step).tables


def irregular_cells(address):
    """Two of each table, whose numbers no other cell has by chance."""
    for table, (_, *rows) in enumerate(cells.figure_at_once(task(address, right=1)).tables[:4]):
        found = [
            (table, row, column, value)
            for row, values in enumerate(rows)
            for column, value in enumerate(values)
            if isinstance(value, float) and 0.02 < abs(value) < math.inf
            if abs(value - round(value, 2)) > 1e-3
        ]
        yield from found[len(found) // 3 :: max(len(found) // 2, 1)][:2]


@pytest.mark.parametrize("address", sampled(VIEWS, *VIEWS[:-6]))
def test_the_asked_number_is_nowhere_in_what_is_sent(address):
    asked = list(irregular_cells(address))
    assert asked
    for table, row, column, value in asked:
        step = on_cell(address, table, row, column)
        held = answer_to(step)
        assert not tells(held, value), (table, row, column, value)
        assert '"?"' in all_that_is_sent(held)[0]
        assert set(held.picture.params) <= {"step", "token"}  # Only its stepper.
    whole = answer_to(step, is_held=False)
    assert any(tells(whole, value) for *_, value in asked)


def test_a_weight_loses_its_row_and_all_that_follows_but_keeps_its_scores():
    step = on_cell(f"{OWN}&step=3", 1, 2, 1)
    held = hold_back(cells.figure_at_once(step), step)
    scores, weights = held.tables
    assert scores == cells.figure_at_once(step).tables[0]
    assert np.isnan(weights[3][1:]).all()
    assert sum(weights[2][1:]) == pytest.approx(1)
    assert "Output" not in [panel.title for frame in held.frames for panel in frame.panels]
    assert held.frames[0].panels[0].values.tolist() == [[1, 0], [0, 2], [1, 1]]


def test_a_whole_score_loses_its_mirror_and_no_input_that_equals_it():
    step = on_cell(f"{OWN}&step=1", 2, 1, 3)
    held = hold_back(cells.figure_at_once(step), step)
    queries, _, scores = held.panels
    assert queries.values.tolist() == [[1, 0], [0, 2], [1, 1]]
    assert np.argwhere(np.isnan(scores.values)).tolist() == [[1, 2], [2, 1]]
    assert {panel.title for frame in held.frames for panel in frame.panels} == {"Q", "K", "Scores"}


def test_a_share_loses_the_rest_of_its_column():
    (rows,) = held_tables(on_cell("/self-attention?view=softmax", 0, 1, 3))
    assert [row[1] for row in rows[1:]] == [1, -1, 3, 0, 2]
    assert [row[3] for row in rows[1:]] == ["…", "?", "…", "…", "…"]


def test_a_dot_product_keeps_both_arrows_and_loses_the_cosine():
    (rows,) = held_tables(on_cell("/vectors?view=arrows&arrows=3,1,-1,2", 0, 2, 1))
    assert [row[1] for row in rows[1:]] == ["3", "−1", "?", "…"]
    assert [row[2] for row in rows[1:3]] == [1, 2]


def test_a_normed_number_loses_its_twin_and_keeps_what_came_before():
    (rows,) = held_tables(on_cell("/transformer?view=norm&x=1,2,6", 0, 5, 2))
    by_name = {name: numbers for name, *numbers in rows[1:]}
    assert by_name["centred"] == [-2, -1, 3]
    assert np.isnan([by_name["scaled"], by_name["output"]]).all()


def test_a_neighbour_is_left_out_of_its_list():
    nearest = {"what": "neighbour", "model": "skipgram", "word": "hot"}
    step = task("/map?word=hot", kind="word", answer=nearest)
    whole = cells.figure_at_once(step).panels[0].neighbours
    (rows,) = held_tables(step)
    assert [row[0] for row in rows[1:]] == ["?", *(word for word, _ in whole[1:])]
    assert whole[0][0] not in all_that_is_sent(answer_to(step))[0]


def test_an_analogy_keeps_its_picture_without_the_word():
    given = {"what": "analogy", "model": "skipgram", "a": "germany", "b": "berlin", "c": "france"}
    step = task("/map?view=analogy&a=germany&b=berlin&c=france", kind="word", answer=given)
    assert "paris" in all_that_is_sent(answer_to(step, is_held=False))[0]
    sent, _ = all_that_is_sent(answer_to(step))
    assert ("paris" in sent, '"kind": "plane"' in sent) == (False, True)


@pytest.mark.parametrize(
    "given",
    [
        {"what": "neighbour", "model": "skipgram", "word": "hot"},
        {"what": "cell", "table": 1, "row": 0, "column": 0},
    ],
)
def test_where_the_model_errs_it_is_the_right_answer_that_is_held_back(given):
    (rows,) = held_tables(task("/map?word=hot", kind="word", answer=given, right="cold"))
    words = [row[0] for row in rows[1:]]
    assert (words.index("?") > 0, "cold" in words) == (True, False)


def test_a_number_beside_the_asked_one_is_blank_if_it_would_be_marked_right():
    step = on_cell("/ngrams?context=in+the", 2, 1, 2)
    _, smoothed, counted = cells.figure_at_once(step).tables[2][2]
    assert 0 < abs(smoothed - counted) < step.tolerance
    assert held_tables(step)[2][2][1:] == ["…", "?"]
    assert held_tables(step)[2][3][1:] == ["…", "…"]  # The next word has the same count.


def test_a_picture_that_is_a_models_answer_is_left_out_but_not_its_text():
    text = "Ben saw little Sam. He waved to little"
    looked_at = {"what": "attends-to", "model": "tiny-gpt", "text": text}
    looked_at |= {"layer": 1, "head": 2, "token": 9}
    answer = answer_to(task(f"/attention?text={text}", kind="word", answer=looked_at))
    assert answer.picture is None
    assert text in all_that_is_sent(answer)[0]


def test_a_students_upload_does_not_change_a_task_on_the_usual_text(tmp_path):
    step = on_cell("/ngrams", 1, 1, 1)
    (tmp_path / "mine.txt").write_text("The ferry left at dawn. The ferry came back. " * 50)
    page = ImpatientPage(step.parameters, upload=read_corpus(tmp_path))
    assert run_view(spec.load("ngrams"), page, OpenTask(step)).picture == answer_to(step).picture


def test_a_lecturers_own_number_is_found_in_the_picture():
    step = task("/vectors?view=arrows&arrows=3,4,1,0", right="5")
    assert held_tables(step)[0][1][3] == "?"
    assert not tells(answer_to(task("/self-attention?view=softmax", right="0.64")), 0.636409)


def test_a_lecturers_number_is_found_if_only_the_tolerance_makes_it_right():
    (rows,) = held_tables(task("/self-attention?view=softmax&scores=0,1,2", right="0.66"))
    assert [row[3] for row in rows[1:]] == ["…", "…", "?"]


def test_a_lecturers_cosine_is_found_in_the_maps_list_and_not_among_its_dots():
    (rows,) = held_tables(task("/map?word=hot", right="0.68"))
    assert (len(rows), rows[1]) == (11, ["cool", "?"])


@pytest.mark.parametrize(("frame", "right", "lost"), [(1, "2", "Scores"), (3, "1/2", "Weights")])
def test_a_round_number_that_several_cells_have_takes_its_table_with_it(frame, right, lost):
    step = task(f"/self-attention?view=own&x=1,1;1,1&step={frame}", right=right)
    held = hold_back(cells.figure_at_once(step), step)
    titles = {panel.title for frame in held.frames for panel in frame.panels}
    assert ("Q" in titles, lost in titles, "Output" in titles) == (True, False, False)


def test_a_number_that_is_not_in_the_picture_can_also_have_only_the_first_frame():
    step = task(f"{OWN}&step=3", right="9", frames=[0, 0])
    assert len(hold_back(cells.figure_at_once(step), step).frames) == 1


@pytest.mark.parametrize("address", ["/", "/attention", "/masks", OWN, "/map?word=hot"])
def test_free_text_keeps_the_picture_and_loses_the_conclusion(address):
    step = task(address, kind="text")
    figure = cells.figure_at_once(step)
    held, whole = answer_to(step), answer_to(step, is_held=False)
    conclusion = json.dumps(safe.as_html(figure.frame.notice).markup, ensure_ascii=False)[1:-1]
    assert conclusion in all_that_is_sent(whole)[0]
    assert conclusion not in all_that_is_sent(held)[0]
    assert held.layout.controls == whole.layout.controls
    assert not set(held.maths) & set(whole.maths)
    assert repr(hold_back(figure, step).tables[0]) == repr(figure.tables[0])


def test_a_task_that_shows_only_its_first_frame_leaves_every_step_to_the_student():
    step = variants.step_for(catalogue.sheets()["attention"], 3, "Ada")
    figure = cells.figure_at_once(step)

    def titles(frames):
        held = hold_back(figure, replace(step, frames=frames))
        return {panel.title for frame in held.frames for panel in frame.panels}

    assert titles([0, 0]) == {"Q", "K", "V"}
    assert "Scaled scores" in titles(None)
