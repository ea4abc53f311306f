import math
import re
from types import SimpleNamespace

import numpy as np
import pytest

import explorer
from explorer.models.hub import files
from explorer.views import spec
from explorer.views.common import model_picker
from tests.views.harness import claim, view, words_of


@claim("positions", "Check one by hand")
def test_the_table_is_worked_in_radians(figure):
    row = figure.panels[0].values[3]
    assert row.tolist() == pytest.approx([0.14112, -0.98999, 0.00646], abs=5e-6)
    angle = float(re.search(r"\\sin\(([\d.]+)\\text\{ rad\}\)", figure.formula.source)[1])
    assert math.sin(angle) == pytest.approx(row[0])
    assert round(math.sin(math.radians(angle)), 2) == 0.05


@claim("positions", "Shrink the base")
def test_with_fast_waves_further_positions_can_be_more_alike(figure):
    cosines = figure.panels[0].values
    assert cosines[0, 6] > cosines[0, 3]


@claim("positions", "Dog bites man")
def test_outputs_depend_on_order_only_with_positions(figure):
    off, on = (frame.panels[0] for frame in figure.frames)
    assert figure.panels[0] is off
    np.testing.assert_allclose(off.first.outputs, off.second.outputs, atol=0.01)
    assert (off.are_same, on.are_same) == ([True] * 3, [False] * 3)
    assert (on.first.outputs[:, :3].round() != on.second.outputs[:, :3].round()).any(axis=1).all()


@claim("positions", "Who gave it to whom?")
def test_words_that_stay_put_change_with_the_others(figure):
    (on,) = figure.panels
    assert on.first.tags[1:-1] == on.second.tags[1:-1]
    assert not any(on.are_same)


@claim("positions", "A slow pair of columns")
def test_slow_columns_hardly_part_two_near_positions(figure):
    assert numbers_in(figure.notice)[-1] < 0.1
    ends = np.vstack([arrows.ends for arrows in figure.panels[1].arrows])
    assert np.ptp(ends[:, 2:] - ends[:, :2], axis=0).max() < 0.1


@claim("positions", "Go 19 places on")
def test_only_a_slow_wave_parts_positions_whole_turns_apart(figure):
    (waves,) = figure.panels
    read = dict(zip(waves.names, waves.values[:, [12, waves.position]], strict=True))
    assert read["column 0"] == pytest.approx([-0.5, -0.5], abs=0.1)
    assert read["column 16"] == pytest.approx([0.93, 0.04], abs=0.005)


@claim("positions", "Almost a whole turn")
def test_an_offset_of_six_nearly_undoes_itself(figure):
    start, end = figure.panels[0].dots[0].xy
    assert start @ end > 0.95


@claim("positions", "A short-sighted head")
def test_the_first_alibi_head_looks_nearby(figure):
    bias, weights = (panel.values[-1] for panel in figure.panels)
    assert np.diff(bias) == pytest.approx(0.5)
    assert weights[-1] > 10 * weights[0]


@claim("positions", "Deep in a long text")
def test_only_the_waves_keep_their_size_and_their_differences(figure):
    _, fractions, waves = (panel.values for panel in figure.panels)
    assert float(re.search(r"is ([\d,.]+) times as long", figure.notice)[1].replace(",", "")) > 200
    assert np.ptp(fractions) < 0.01
    assert np.abs(waves).max() <= 1


def test_the_chosen_cells_arithmetic_is_on_the_page():
    figure = view("positions", length=5, width=3, position=3, column=1)
    assert r"\cos(3\text{ rad}) = \mathbf{-0.98999}" in figure.formula.source
    np.testing.assert_allclose(figure.panels[0].values, explorer.sinusoidal(5, 3))


def test_the_waves_pass_through_the_numbers_of_the_table():
    table = explorer.sinusoidal(9, 11, base=50)
    (waves,) = view("positions", view="waves", length=9, width=11, base=50, column=3).panels
    columns = [int(name.split()[1]) for name in waves.names]
    assert len(columns) >= 3
    assert columns[waves.lit] == 3
    np.testing.assert_allclose(waves.values, table.T[columns], atol=1e-9)
    np.testing.assert_allclose(waves.curves[:, [0, -1]], waves.values[:, [0, -1]], atol=1e-9)


def test_the_two_boxed_rope_scores_are_the_equal_ones_that_are_named():
    figure = view("positions", view="others")
    turned, scores = figure.panels
    points = turned.dots[0].xy
    np.testing.assert_allclose(scores.values, points @ points.T, atol=1e-6)
    assert scores.values.flat[list(scores.boxed)] == pytest.approx(2 * math.cos(2), abs=1e-5)
    assert "−0.83 at positions 2 and 0, and −0.83 at 5 and 3" in figure.notice


def test_one_matrix_takes_every_position_to_the_one_further_on():
    frames = view("positions", view="rotation", offset=5, pair=2).frames
    tables = [frame.panels[1].rows for frame in frames]
    assert all(rows[3][1:] == rows[4][1:] for rows in tables)
    assert all(rows[1:3] == tables[0][1:3] for rows in tables)


def numbers_in(sentence):
    found = re.findall(r"−?\d[\d,]*(?:\.\d+)?", sentence)
    return [float(each.replace(",", "").replace("−", "-")) for each in found]


def random_tables(count):
    rng = np.random.default_rng(0)
    for _ in range(count):
        length, width = rng.choice([2, 3, 4, 5, 8, 33, 64], size=2).tolist()
        base = int(rng.choice([2, 100, 1_000_000]))
        yield {"length": length, "width": width, "base": base, "column": int(rng.integers(width))}


def test_slower_waves_are_spoken_of_only_when_the_table_has_some():
    tables = list(random_tables(14))
    assert {table["width"] > 2 for table in tables} == {True, False}
    for table in tables:
        has_slower = table["width"] > 2
        assert ("slow hands" in view("positions", **table).notice) == has_slower
        assert ("Slower waves" in view("positions", view="waves", **table).notice) == has_slower


def test_the_diagonals_vary_by_as_much_as_is_said():
    for table in random_tables(25):
        figure = view("positions", view="similarity", **table)
        cosines = figure.panels[0].values
        spread = max(np.ptp(cosines.diagonal(distance)) for distance in range(len(cosines)))
        if "one colour" in figure.notice:
            assert spread < 1e-9
        elif "less than 0.01" in figure.notice:
            assert spread < 0.01
        else:
            assert numbers_in(figure.notice)[-1] == pytest.approx(spread, abs=0.005)
        assert "those 1 apart" not in figure.notice


@pytest.mark.parametrize(("before", "after"), [(1, 0), (1, 1000), (99, 900), (1000, 1000)])
def test_the_two_fractions_that_are_said_to_differ_are_written_differently(before, after):
    figure = view("positions", view="schemes", text="a", before=before, after=after)
    position, here, there = numbers_in(figure.notice)[-3:]
    assert position == before
    assert here == pytest.approx(before / (before + after), rel=0.06)
    assert here > there > 0


def test_no_scheme_is_said_to_fail_at_position_zero():
    assert "both 0" in view("positions", view="schemes", text="a").notice


def test_what_is_called_the_models_input_is_what_enters_its_first_layer(gpt):
    figure = view("positions", view="shift", pair=10)
    entering = gpt.trace("I saw the cat and the dog").residual[0, :, 20:22]
    sums, plane = figure.panels
    assert sums.names[2::3] == ["= input"] * 2
    np.testing.assert_allclose(sums.values[2::3], entering[[3, 6]], atol=1e-5)
    np.testing.assert_allclose(sums.values[2::3], sums.values[::3] + sums.values[1::3])
    assert "·the at positions 3 and 6" in figure.notice
    ends = {int(name.split()[-1]): xy for name, *xy in plane.table().rows()[1:] if "+" in name}
    np.testing.assert_allclose([ends[at] for at in range(1, 8)], entering[1:], atol=1e-5)


@pytest.mark.parametrize("pair", [0, 30, 63])
def test_twins_end_as_far_apart_as_the_chord_of_their_angle(pair):
    angle = 3 / 10_000 ** (2 * pair / 128)
    gap = numbers_in(view("positions", view="shift", pair=pair).notice)[-1]
    assert gap == pytest.approx(2 * math.sin(angle / 2), rel=0.01)


def test_two_orders_are_spoken_of_only_when_they_differ():
    rng = np.random.default_rng(1)
    said = set()
    for _ in range(10):
        words = rng.choice(["dog", "hippopotamus", "ran"], size=rng.integers(2, 6)).tolist()
        figure = view("positions", view="order", text=" ".join(words))
        differ = "in two orders" in figure.notice
        assert differ == (words[0] != words[-1])
        said.add(differ)
        if differ:
            off, on = (frame.panels[0] for frame in figure.frames)
            assert all(off.are_same)
            changed = [on.are_same.count(False), len(words)]
            assert numbers_in(figure.frames[1].notice.text) == changed
    assert said == {True, False}


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("a b c d e f g h i", "This view reads the first 7 of the 9 words."),
        ("dog xqzxqzxqzxqz", "It reads at most 6 tokens of a word, which cuts short xqzxqzxqzxqz."),
        ("dog bites ___", "A blank is read as <mask>."),
        ("dog bites man", ""),
    ],
)
def test_word_order_says_what_it_did_to_the_words(text, note):
    figure = view("positions", view="order", text=text)
    remarks = [each for each in figure.messages if "This view reads" in each.text]
    notes = [*remarks, *figure.notes]
    assert " ".join(each.text for each in notes if "mean of" not in each.text) == note


def test_later_alibi_heads_are_said_to_see_further_only_if_there_are_any():
    figures = [view("positions", view="others", scheme="alibi", head=head) for head in range(8)]
    on_the_first_key = [figure.panels[1].values[-1, 0] for figure in figures]
    assert on_the_first_key == sorted(on_the_first_key)
    assert ["Later heads see further" in each.notice for each in figures] == [True] * 7 + [False]


@pytest.mark.parametrize("is_smooth", [True, False])
def test_learned_positions_are_called_alike_only_when_they_are(monkeypatch, tmp_path, is_smooth):
    noise = np.random.default_rng(0).normal(size=(300, 64))
    table = explorer.sinusoidal(300, 64) if is_smooth else noise
    model = SimpleNamespace(learned_positions=lambda: table)
    monkeypatch.setattr(files, "find", lambda _name: tmp_path)
    monkeypatch.setattr(model_picker.open_models, "compute", lambda _folder, _load: model)
    figure = view("positions", view="others", scheme="learned")
    assert ("came out alike" in figure.notice) == is_smooth
    assert "each of 300 positions" in figure.notice
    assert "first 256 positions" in words_of(figure)


def test_a_change_of_tab_keeps_every_choice():
    assert not spec.load("positions").tab_resets


def test_cutting_a_long_sentence_leaves_two_different_words_to_swap():
    figure = view("positions", view="order", text="the quick brown fox jumps over the lazy dog")
    assert figure.panels[0].words[-1] == "over"
    assert "the first 6 of the 9 words" in figure.messages[0].text


@pytest.mark.parametrize("width", [6, 7, 10])
def test_a_narrow_table_has_a_wave_for_every_column(width):
    assert len(view("positions", view="waves", width=width).panels[0].values) == width
