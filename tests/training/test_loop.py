from itertools import islice, pairwise

import numpy as np
import pytest
import torch
from torch import nn

from explorer import InputError
from explorer.models.weights import linear_blueprint, random_weights
from explorer.operations import linear
from explorer.training import loop
from explorer.training.mixture import IGNORED, rename_characters, repeated_spans
from explorer.training.muon import Muon, orthogonalise

SCHEDULE = loop.Schedule(steps=30, matrix_rate=0.05, checkpoint_every=10)


def fit(checkpoint, stop=None, schedule=SCHEDULE):
    weights = random_weights(linear_blueprint(4, 4), seed=0)

    def batch_loss(tensors, _step, rng):
        x = torch.from_numpy(rng.normal(size=(16, 4))).float()
        return (linear(tensors, x) - x).square().mean()

    *_, losses = islice(loop.train(weights, batch_loss, schedule, checkpoint), stop)
    return losses, weights.weight.tolist()


def test_a_resumed_run_equals_one_that_never_stopped(tmp_path):
    whole = fit(tmp_path / "whole.pt")
    losses, _ = whole
    assert losses[-1] < losses[0] / 2
    assert len(fit(tmp_path / "broken.pt", stop=15)[0]) == 14
    assert len(fit(tmp_path / "broken.pt", stop=1)[0]) == 10
    assert fit(tmp_path / "broken.pt") == whole


def test_a_checkpoint_of_another_run_is_refused(tmp_path):
    fit(tmp_path / "a.pt")
    with pytest.raises(InputError, match="other settings"):
        fit(tmp_path / "a.pt", schedule=loop.Schedule(steps=30, seed=1))


def test_orthogonalising_brings_singular_values_near_one():
    values = torch.linalg.svdvals(orthogonalise(torch.diag(torch.tensor([9.0, 3, 1, 0.2]))))
    assert 0.6 < values.min() <= values.max() < 1.25


def test_muon_follows_torchs_within_the_error_of_bfloat16():
    torch.manual_seed(0)
    ours, theirs = (nn.Parameter(torch.zeros(12, 6)) for _ in range(2))
    reference = torch.optim.Muon([theirs], 0.1, weight_decay=0.1, adjust_lr_fn="match_rms_adamw")
    optimizer = Muon([ours], 0.1, weight_decay=0.1)
    for gradient in torch.randn(3, 12, 6):
        ours.grad, theirs.grad = gradient.clone(), gradient.clone()
        optimizer.step()
        reference.step()
    assert (ours - theirs).norm() < 0.05 * theirs.norm()


def test_every_target_of_copying_practice_can_be_found_by_looking_back():
    for seed in range(20):
        row, targets = repeated_spans(np.arange(64), 999, np.random.default_rng(seed))
        scored = np.flatnonzero(targets != IGNORED)
        assert len(scored) > 5
        for position in scored:
            earlier = set(pairwise(row[: position - 1]))
            assert (row[position - 1], targets[position]) in earlier


def test_a_character_keeps_one_new_name_through_a_story():
    stories = ["A boy named Tim ran. Tim fell. Timber!"] * 9
    renamed = rename_characters(stories, ["Quill"], np.random.default_rng(0))
    assert set(renamed) == {stories[0], "A boy named Quill ran. Quill fell. Timber!"}
