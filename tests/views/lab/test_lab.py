"""The puzzles. A claim is checked on the page, and then on networks of three seeds.

A run is made once and shared. `make test` takes only the page's own seed.
"""

import math
from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest

from explorer.figures.packing import pack
from explorer.training.puzzle_solver import PuzzleSettings, Solver
from explorer.training.puzzles import PUZZLES, any_digits, batch_of, reverse
from explorer.views import spec
from explorer.views.headless import HeadlessPage
from explorer.views.lab.analysis.puzzle_run import (
    before_training,
    copying_cells,
    fresh_examples,
    peeking_cells,
    shown_example,
    strongest_head,
    take_snapshot,
)
from explorer.views.lab.analysis.puzzle_step import study_step
from explorer.views.lab.findings import explain_failure
from explorer.views.lab.runs import find_run
from explorer.views.layout import Button, Control, ProgressBar
from tests.sampling import sampled
from tests.views.harness import claim, page_after, says, view, words_of

QUICK = {"steps": 20, "width": 16}


@cache
def trained(settings):
    if settings.seed == 0:  # The page has made this run.
        return find_run(HeadlessPage({}), settings, train=True).solver()
    solver = Solver(settings)
    list(solver.train())
    return solver


def solver_of(seed, puzzle, **changes):
    return trained(replace(PuzzleSettings.usual(puzzle), seed=seed, **changes))


def ending(seed, puzzle, **changes):
    solver = solver_of(seed, puzzle, **changes)
    return take_snapshot(solver, solver.settings.steps, fresh_examples(solver.settings, 300))


every_seed = pytest.mark.parametrize("seed", sampled(range(3), 0))


def buttons(page):
    return {part.label: part.changes for part in page.layout.parts if isinstance(part, Button)}


def test_the_page_opens_on_a_finished_run_with_its_anti_diagonal():
    figure = view("lab")
    assert figure.notice.endswith("an anti-diagonal.")
    assert "".join(figure.panels[2].tokens) == "381742→247183"
    assert figure.frames[0].notice.text.startswith("Before training")
    assert not figure.plays


@claim("lab", "No positions")
def test_the_page_blames_the_lack_of_positions(figure):
    assert says(figure.notice, "B falls short", "no positions")


@every_seed
def test_with_no_positions_it_cannot_reverse(seed):
    assert ending(seed, "reverse").accuracy >= 0.95
    assert ending(seed, "reverse", positions="none").accuracy < 0.05


@claim("lab", "One layer or two")
def test_the_page_blames_the_single_layer(figure):
    assert says(figure.notice, "B falls short", "two layers")


@every_seed
def test_one_layer_cannot_repeat_a_span_and_two_can(seed):
    assert ending(seed, "repeat").accuracy >= 0.95
    assert ending(seed, "repeat", layers=1).accuracy < 0.1


@claim("lab", "Grow a stripe")
def test_the_page_names_the_induction_stripe(figure):
    assert figure.notice.endswith("the induction stripe.")


@every_seed
def test_the_stripe_is_an_induction_head_which_follows_letters_and_not_positions(seed):
    shuffled = "hdqkfbze→kqhbdzf"
    followers = [(query, shuffled.index(shuffled[query]) + 1) for query in range(9, 16)]
    habit = strongest_head(solver_of(seed, "repeat").attention(shuffled), followers)
    assert habit.layer == 1
    assert habit.weight > 0.5


@claim("lab", "Look a key up")
def test_a_lookup_is_learned_in_a_leap_by_a_head_of_the_second_layer(figure):
    curve = figure.panels[1].curves[0].points[:, 1]
    assert curve[4] < 0.3
    assert (curve[5:] - curve[:-5]).max() > 0.6
    assert curve[-1] >= 0.95
    assert figure.panels[3].lit[0] == 1
    assert figure.panels[3].cells == copying_cells(shown_example(PuzzleSettings.usual("lookup")))


@claim("lab", "No mask")
def test_the_page_says_that_it_reads_the_answer(figure):
    assert says(figure.notice, "B falls short", "training loss")
    assert figure.panels[1].curves[0].points[-1, 1] >= 0.95


@every_seed
def test_with_no_mask_the_loss_falls_to_nothing_and_writing_fails(seed):
    last = ending(seed, "sort", causal=False)
    blanks = peeking_cells(shown_example(PuzzleSettings.usual("sort")))
    assert last.loss < 0.05
    assert last.accuracy < 0.05
    assert strongest_head(last.attention, blanks).weight > 0.5


@claim("lab", "No residuals")
def test_the_page_blames_the_lack_of_residuals(figure):
    assert says(figure.notice, "B falls short", "residuals")


@every_seed
def test_without_residuals_it_answers_with_the_wrong_digits_of_the_table(seed):
    assert ending(seed, "lookup", residuals=False).accuracy < 0.45
    solver = solver_of(seed, "lookup", residuals=False)
    examples = PUZZLES["lookup"].examples(np.random.default_rng(0), 20)
    from_table = [set(solver.write(each.question)[0]) <= set(each.answer) for each in examples]
    assert np.mean(from_table) >= 0.8


@claim("lab", "Too high a rate")
def test_the_page_blames_the_rate(figure):
    assert says(figure.notice, "100 times", "rate")


@every_seed
def test_too_high_a_rate_leaves_it_guessing(seed):
    last = ending(seed, "reverse", rate=1.0)
    assert last.accuracy < 0.01
    assert last.loss == pytest.approx(math.log(10), abs=0.3)


@claim("lab", "A longer input")
def test_the_page_says_that_the_input_is_longer_than_any_in_training(figure):
    assert says(figure.notice, "73516209", "8 symbols")


@every_seed
def test_it_fails_on_a_length_that_it_never_saw(seed):
    longer = [reverse(any_digits(np.random.default_rng(n), 8)) for n in range(50)]
    assert solver_of(seed, "reverse").is_right(batch_of(longer)).mean() < 0.05


@claim("lab", "The very first step")
def test_the_first_loss_is_near_that_of_an_even_spread(figure):
    assert figure.panels[1].values.mean() == pytest.approx(math.log(38), abs=0.15)
    for seed in range(3):
        settings = replace(PuzzleSettings.usual("reverse"), seed=seed)
        loss = study_step(Solver(settings), settings.batch(0)).loss
        assert loss == pytest.approx(math.log(38), abs=0.15)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"steps": 20}, ["20 steps", "160"]),
        ({"rate": 0.0001}, ["rate", "0.0001", "0.01"]),
    ],
)
def test_a_short_or_slow_run_is_not_blamed_on_the_lack_of_residuals(changes, reason):
    settings = replace(PuzzleSettings.usual("reverse"), residuals=False, **changes)
    assert says(explain_failure(settings, before_training(settings)), *reason)


def test_a_new_seed_leaves_no_run_of_the_page_asked_for():
    for tab in ("train", "text"):
        page = page_after("lab", view=tab, source="topics")
        controls = [part for part in page.layout.parts if isinstance(part, Control)]
        (seed,) = (each for each in controls if each.param.name == "seed")
        assert {"train", "rounds"} <= set(seed.resets)


def test_other_settings_wait_for_train_which_then_plays_the_run_from_its_start():
    assert len(view("lab", **QUICK).frames) == 1
    figure = view("lab", **QUICK, **buttons(page_after("lab", **QUICK))["Train"])
    assert len(figure.frames) == 21
    assert figure.plays


def test_a_kept_run_stays_while_the_settings_change():
    first = {**QUICK, "mask": "none", "rate": 0.003, "seed": 7, "train": 1}
    changes = buttons(page_after("lab", **first))["Keep and compare"]
    address = first | {name: value for name, value in changes.items() if value}
    assert "exactly the same run" in view("lab", **address).notice

    figure = view("lab", **address | {"heads": 4, "steps": 40})
    assert [figure.panels[2].title, figure.panels[4].title] == [
        "A: 2 heads, 20 steps",
        "B: 4 heads, 40 steps",
    ]
    np.testing.assert_equal(figure.panels[3].weights, view("lab", **first).panels[3].weights)


@pytest.mark.parametrize("kept", ["", "layers:9", "layers", "colour:red", "steps:999999", "a:b:c"])
def test_a_kept_run_that_makes_no_sense_is_said_to(kept):
    assert "makes no sense here" in words_of(view("lab", view="compare", kept=kept, **QUICK))


class UnderWay(HeadlessPage):
    """Every job has sent five reports."""

    def start(self, slot, lane, key, make_task):
        reports = super().start(slot, lane, key, make_task).progress[:5]
        return SimpleNamespace(progress=reports, outcome=None, stopped="")


@pytest.mark.parametrize("tab", ["train", "compare"])
def test_a_run_under_way_shows_its_snapshots_so_far_and_draws_no_conclusion(tab):
    page = UnderWay({"view": tab, "train": "1"})
    figure = spec.load("lab").run(page)
    assert [part.live for part in page.layout.above if isinstance(part, ProgressBar)] == [True]
    assert figure.frames[-1].label == "Step 32 of 160"
    assert "falls short" not in words_of(figure)
    assert pack(figure).envelope


def test_a_typed_input_is_marked_symbol_by_symbol():
    answer = view("lab", view="test", input="90261537").panels[0]
    written = "".join(answer.tokens).partition("→")[2]
    marks = ["✓" if a == b else "✗" for a, b in zip(written, "73516209", strict=True)]
    assert list(answer.under) == [""] * 9 + marks


def test_the_stages_of_a_step_agree_with_each_other_where_answers_differ_in_length():
    figure = view("lab", view="step", puzzle="lookup", train=1, **QUICK)
    batch, guesses, losses = (frame.panels[0] for frame in figure.frames[:3])
    np.testing.assert_allclose(guesses.values, np.exp(-losses.values))
    blanks = np.isfinite(losses.values).sum(axis=1)
    assert blanks.tolist() == batch.values.sum(axis=1).tolist()
    assert blanks.tolist() == [row.index("→") // 2 for row in losses.rows.labels]
    assert len(set(blanks)) > 1
