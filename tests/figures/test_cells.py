"""What a notebook's cell leaves out. `tests/browser/test_saved_files.py` opens one."""

import numpy as np
import pytest

import explorer
from explorer.figures import cells, saved
from explorer.figures.packing import pack


def attention(heads, tokens, *, sharpness, causal=False):
    scores = sharpness * np.random.default_rng(0).standard_normal((heads, tokens, tokens), "f")
    weights = np.tril(np.exp(scores)) if causal else np.exp(scores)
    return weights / weights.sum(axis=-1, keepdims=True)


@pytest.mark.parametrize("causal", [False, True])
@pytest.mark.parametrize("sharpness", [0, 0.5, 2])
def test_a_long_text_loses_only_small_weights_and_says_which(monkeypatch, sharpness, causal):
    monkeypatch.setattr(cells, "MOST_BYTES", 600_000)
    whole = explorer.show_attention(attention(32, 200, sharpness=sharpness, causal=causal), head=3)
    light = cells.lighten(whole)
    [before], [after] = whole.panels, light.panels
    assert len(pack(light, round_small_weights=True).envelope) < 610_000
    assert after.sent == before.sent

    is_lost = after.unmasked != before.unmasked
    assert not is_lost[3].any()
    assert not after.unmasked[is_lost].any()
    assert before.unmasked[is_lost].max() < after.least
    told = light.messages[-1].text
    assert f"{after.least:g}" in told
    assert f"{before.unmasked[is_lost].sum() / (32 * 200):.0%}" in told

    rows, given = after.weights_of(9)[1:], before.weights_of(9)[1:]
    assert np.array_equal(rows[:, 0], given[:, 0])
    assert np.array_equal(np.nanmax(rows[:, 1:], axis=1), np.nanmax(given[:, 1:], axis=1))


def test_a_cell_of_144_heads_on_512_tokens_is_under_10_megabytes():
    weights = np.broadcast_to(attention(1, 512, sharpness=2), (12, 12, 512, 512))
    assert 5e6 < len(explorer.show_attention(weights)._repr_html_().encode()) < 10e6


def test_72_heads_on_128_tokens_are_left_whole():
    figure = explorer.show_attention(attention(72, 128, sharpness=1))
    assert cells.lighten(figure) is figure


def test_many_heavy_frames_leave_the_open_one_in_a_cell_and_all_in_a_file(monkeypatch):
    monkeypatch.setattr(cells, "MOST_BYTES", 50_000)
    scores = np.log(attention(8, 60, sharpness=1))
    figure = explorer.show_attention(scores, head=5)
    light = cells.lighten(figure)
    assert light.frames == [figure.frames[5]]
    assert "8 pictures" in light.messages[-1].text
    assert len(saved.figure_page(figure)) > len(saved.figure_page(light)) + scores[1:].nbytes
