"""The indirect-object result of Wang et al. (2022), on the real gpt2."""

import pytest

import explorer
from explorer.views.why.experiments import INDIRECT_OBJECT
from tests.models.test_hub import open_real


@pytest.fixture(scope="module")
def gpt2():
    return open_real("openai-community/gpt2")


def test_gpt2_has_the_name_movers_of_wang_et_al(gpt2):
    why = explorer.explain(gpt2, INDIRECT_OBJECT, " Mary", against=" John")
    assert why.difference == pytest.approx(2.527, abs=1e-3)
    assert why.total == pytest.approx(2.527, abs=1e-3)
    shares = {(9, 9): 0.91, (10, 0): 0.90, (9, 6): 0.78, (11, 10): -0.90, (10, 7): -0.67}
    assert {head: why.heads[head] for head in shares} == pytest.approx(shares, abs=0.006)


def test_gpt2_restores_the_known_shares(gpt2):
    changed = INDIRECT_OBJECT.replace("John gave", "Mary gave")
    result = explorer.patch(gpt2, INDIRECT_OBJECT, changed, " Mary", against=" John")
    assert (result.original, result.changed) == pytest.approx((2.527, -2.982), abs=1e-3)
    shares = {(8, 10): 0.25, (7, 3): 0.17, (10, 7): -0.14}
    assert {head: result.heads[head] for head in shares} == pytest.approx(shares, abs=0.006)
