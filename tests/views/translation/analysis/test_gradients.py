import pytest

from explorer.views.translation.analysis.gradients import gradient_by_distance


def test_gradients_fade_with_distance_only_in_recurrent_networks():
    gradients = gradient_by_distance(30)
    ratios = {name: sizes[-1] / sizes[0] for name, sizes in gradients.sizes.items()}
    assert ratios["Plain RNN"] < ratios["GRU"] < 1e-3
    assert ratios["Attention"] == pytest.approx(1, abs=0.3)
    assert gradients.share_left("GRU", 29) == ratios["GRU"]


def test_the_more_state_a_gru_keeps_the_less_its_gradient_fades():
    left = [gradient_by_distance(20, keep_bias=bias).share_left("GRU", 19) for bias in (0, 2, 4)]
    assert left[0] < left[1] < left[2]
