import numpy as np
import pytest
from scipy.stats import special_ortho_group

from explorer.embeddings.vectors import Vectors
from explorer.views.compare.analysis.alignment import fit_alignment, overlay_neighbours


def random_vectors(seed):
    return Vectors([f"w{n}" for n in range(60)], np.random.default_rng(seed).normal(size=(60, 5)))


def test_a_quarter_turn_is_undone():
    moving = Vectors(["east", "north"], np.array([[1.0, 0], [0, 1]]))
    fixed = Vectors(["east", "north"], np.array([[0.0, 1], [-1, 0]]))
    alignment = fit_alignment(moving, fixed)
    np.testing.assert_allclose(alignment.turn, [[0, 1], [-1, 0]], atol=1e-12)
    assert (alignment.before, alignment.after) == pytest.approx((0, 1))


def test_a_turned_copy_lands_on_its_original():
    fixed = random_vectors(0)
    moving = Vectors(fixed.words, fixed.matrix @ special_ortho_group.rvs(5, random_state=0))
    overlay = overlay_neighbours(moving, fixed, fit_alignment(moving, fixed), "w7")
    assert overlay.words == ["w7", *dict(fixed.neighbours("w7", 9))]
    np.testing.assert_allclose(overlay.turned, overlay.fixed, atol=1e-5)
    np.testing.assert_allclose(overlay.cosines, 1)


def test_the_best_fit_of_unrelated_spaces_is_the_sum_of_singular_values():
    moving, fixed = random_vectors(1), random_vectors(2)
    alignment = fit_alignment(moving, fixed)
    best = np.linalg.svd(moving.unit.T @ fixed.unit, compute_uv=False).sum() / 60
    assert alignment.before < alignment.after == pytest.approx(best)
