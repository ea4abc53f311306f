import math
from dataclasses import asdict, replace
from functools import partial

import numpy as np
import pytest
import torch

from explorer.jobs.requests import Outcome
from explorer.jobs.runner import Lane
from explorer.models.weights import by_name
from explorer.training import loop
from explorer.training.puzzle_solver import PuzzleSettings, Solver
from explorer.training.puzzles import SYMBOLS
from explorer.views.lab.analysis.puzzle_run import before_training, strongest_head, train_puzzle
from explorer.views.lab.analysis.puzzle_step import study_step

SMALL = PuzzleSettings("reverse", layers=1, steps=20, width=16, positions="learned")


@pytest.fixture(scope="module")
def run():
    torch.set_num_threads(1)  # As in a worker. A library that an earlier test ran may have more.
    return Outcome.on_the_spot(partial(train_puzzle, SMALL))


def test_one_seed_repeats_exactly_in_a_worker_which_identical_runs_share(run):
    lane = Lane()
    try:
        first, second = (lane.submit(replace(SMALL), partial(train_puzzle, SMALL)) for _ in "ab")
        assert first.job is second.job
        assert first.job.ended.wait(300)
    finally:
        lane.close()
    np.testing.assert_equal(by_name(first.job.result), by_name(run.result))
    np.testing.assert_equal([*map(asdict, first.job.progress)], [*map(asdict, run.progress)])


def test_a_run_starts_from_the_untrained_picture_and_reports_until_it_is_done(run):
    np.testing.assert_equal(asdict(run.progress[0]), asdict(before_training(SMALL)))
    assert [each.done for each in run.progress] == [step / 20 for step in range(21)]


def test_snapshots_show_the_losses_of_the_loop_and_leave_its_training_unchanged(run):
    solver = Solver(SMALL)
    steps = loop.train(
        solver.weights, lambda w, n, _: solver.loss(w, SMALL.batch(n)), SMALL.schedule
    )
    *_, losses = steps
    assert [each.loss for each in run.progress[:-1]] == pytest.approx(losses, rel=1e-5)
    np.testing.assert_equal(by_name(solver.weights), by_name(run.result))


def test_learned_positions_are_trained(run):
    start = Solver(SMALL).weights.position_table
    assert not np.allclose(run.result.position_table[:12], start[:12])


def test_a_network_that_prefers_no_symbol_has_the_loss_of_a_blind_guess():
    solver = Solver(SMALL)
    solver.weights.token_table.weight[:] = 0
    step = study_step(solver, SMALL.batch(0))
    assert step.losses[:, 6:12] == pytest.approx(math.log(len(SYMBOLS)))
    assert np.isnan(step.losses[:, [0, 5, 12]]).all()


def test_the_parts_gradients_are_those_of_the_loss_and_leave_no_weight_out():
    solver = Solver(replace(SMALL, layers=2))
    gradients = study_step(solver, SMALL.batch(0)).gradients
    tensors = loop.as_tensors(solver.weights)
    solver.loss(tensors, SMALL.batch(0)).backward()
    keys = tensors.blocks[1].attention.to_keys.weight.grad
    whole = torch.cat([each.grad.flatten() for each in by_name(tensors).values()])
    assert gradients["Keys, layer 1"] == pytest.approx(keys.norm().item(), rel=1e-4)
    assert math.hypot(*gradients.values()) == pytest.approx(whole.norm().item(), rel=1e-4)
    assert list(gradients.values()) == sorted(gradients.values(), reverse=True)


def test_the_strongest_head_has_the_highest_mean_and_a_masked_cell_counts_as_nothing():
    attention = np.array([[[[1, np.nan], [0.2, 0.8]], [[1, np.nan], [0.6, 0.4]]]])
    habit = strongest_head(attention, [(0, 1), (1, 0)])
    assert (habit.layer, habit.head, habit.weight) == (0, 1, 0.3)
