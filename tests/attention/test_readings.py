import numpy as np
import torch

from explorer.attention import head_scores, positions, readings

WEIGHTS = np.random.default_rng(0).dirichlet(np.ones(5), (3, 2, 5)).astype(np.float32)


def test_rollout_of_a_previous_token_head_halves_at_each_layer():
    previous = np.eye(3, k=-1) + np.diag([1, 0, 0])
    last = readings.rollout(np.tile(previous, (2, 1, 1, 1)))[:, 0, 2]
    assert last.tolist() == [[0, 0.5, 0.5], [0.25, 0.5, 0.25]]


def test_rollout_is_the_product_of_the_layers_from_the_top():
    halves = [(layer.mean(axis=0) + np.eye(5)) / 2 for layer in WEIGHTS]
    np.testing.assert_allclose(
        readings.rollout(WEIGHTS)[-1, 0], np.linalg.multi_dot(halves[::-1]), atol=1e-6
    )


def test_merging_adds_a_words_columns_and_averages_its_rows():
    groups = [[0], [1, 2], [3], [4]]
    merged = readings.regroup(WEIGHTS, groups, groups)
    np.testing.assert_allclose(
        merged[..., 1, 1], WEIGHTS[..., 1:3, 1:3].sum(axis=(-2, -1)) / 2, rtol=1e-5
    )


def test_hiding_a_token_renormalises_the_rest():
    groups = [[1], [2], [3], [4]]
    rest = WEIGHTS[..., 1:, 1:]
    np.testing.assert_allclose(
        readings.regroup(WEIGHTS, groups, groups), rest / rest.sum(-1, keepdims=True), rtol=1e-5
    )


def test_the_bytes_of_one_character_merge_back_into_it(gpt):
    tokens = gpt.trace("a 北 café").tokens
    groups = readings.group_tokens(tokens, gpt.specials, merge=True, hide=True)
    assert "".join(readings.group_labels(tokens, groups)) == "a 北 café"
    assert readings.group_labels(tokens, groups)[-1] == " café"


def test_a_thumbnail_keeps_a_thin_diagonal():
    np.testing.assert_array_equal(readings.shrink(np.eye(10), 4), np.eye(4))


def test_each_ideal_head_gets_its_own_label():
    query, key = np.indices((9, 9))
    ideal = {
        "previous token": key == (query - 1).clip(0),
        "first token": key == 0,
        "duplicate token": key == np.where(query > 4, query - 4, query),
        "induction": key == np.where(query > 4, query - 3, query),
        "diffuse": key <= query,
    }
    weights = np.array([[each / each.sum(axis=1, keepdims=True) for each in ideal.values()]])
    scores = {
        "previous": head_scores.previous_token(weights),
        "first": head_scores.first_token(weights),
        "duplicate": head_scores.duplicate_token(weights, 4),
        "induction": head_scores.induction(weights, 4),
        "diffuse": head_scores.diffuseness(weights),
    }
    assert [
        head_scores.label({k: s[0, head] for k, s in scores.items()}) for head in range(5)
    ] == list(ideal)


def test_alibi_has_blooms_slopes():
    from transformers.models.bloom.modeling_bloom import build_alibi_tensor

    bloom = build_alibi_tensor(torch.ones(1, 6), 8, torch.float32)[:, 0].numpy()
    np.testing.assert_allclose(positions.alibi(6, 8)[:, 0], bloom, rtol=1e-6)


def test_one_matrix_turns_every_position_by_the_same_offset():
    pair = positions.sinusoidal(20, 16)[:, 4:6]
    turn = positions.offset_rotation(positions.Cell(3, 4, 16).angle)
    np.testing.assert_allclose(pair[:-3] @ turn.T, pair[3:], atol=1e-12)
