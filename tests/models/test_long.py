"""The long-context layers: tiles, segments, causality and reach."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from torch.nn.functional import gelu, layer_norm, scaled_dot_product_attention

import explorer
from explorer import InputError
from explorer.attention import masks, reach
from explorer.cards import Card, find_folder
from explorer.models.changes import UNCHANGED
from explorer.models.long import gates, window
from explorer.models.long.config import LongConfig
from explorer.models.long.network import Carry, long_attention, long_blueprint, read_segment
from explorer.models.multi_head import join_heads
from explorer.models.weight_files import stored_name
from explorer.models.weights import by_name, map_weights, random_weights
from explorer.operations import linear, log_softmax
from explorer.training import loop, recall_scores

BASE = LongConfig(
    30,
    layers=2,
    heads=2,
    d_model=8,
    d_mlp=8,
    window=4,
    special_layer=1,
    memory=8,
    neighbours=8,
    states=3,
)
VARIANTS = {kind: replace(BASE, kind=kind) for kind in ("window", "xl", "memory")} | {
    f"{gate} {update} {feedback}": replace(
        BASE, kind="recurrent", gate=gate, update=update, feedback=feedback
    )
    for gate in gates.GATES
    for update in gates.UPDATES
    for feedback in (False, True)
}
IDS = np.random.default_rng(0).integers(29, size=(1, 32))
STORY = "The old ferry left the harbour early, and Mr. Quill watched the town grow small. " * 14


def network(config):
    """In double precision, so that the faintest effect shows, and with a bias by distance."""
    rng = np.random.default_rng(0)

    def draw(name, start):
        return rng.normal(0, 0.1, start.shape) if "bias_table" in name else start.draw(rng)

    weights = map_weights(lambda *each: draw(*each).astype(float), long_blueprint(config))
    return weights, config


@pytest.mark.parametrize("kind", ["window", "xl"])
def test_tiled_attention_equals_dense_attention_under_the_mask(kind):
    stack, config = network(VARIANTS[kind])
    weights, x = stack.blocks[0].attention, np.random.default_rng(1).normal(size=(2, 12, 8))
    tiled = long_attention(weights, config, 0, x, Carry([], None), UNCHANGED)
    mask = (
        masks.sliding_window(12, 4) if kind == "window" else masks.allow(reach.direct("xl", 12, 4))
    )
    added = window.distance_bias(weights, np.subtract.outer(range(12), range(12)), 8) + mask
    parts = map(torch.tensor, (tiled.queries, tiled.seen.keys, tiled.seen.values, added))
    dense = scaled_dot_product_attention(*parts, scale=1).numpy()
    np.testing.assert_allclose(tiled.output, linear(weights.to_output, join_heads(dense)))


@pytest.mark.parametrize("name", VARIANTS)
def test_torch_runs_the_same_code_to_the_same_result_and_reaches_every_weight(name):
    weights, config = network(VARIANTS[name])
    tensors = loop.as_tensors(weights)
    output = read_segment(tensors, config, IDS).output
    np.testing.assert_allclose(output.data, read_segment(weights, config, IDS).output, atol=1e-6)
    output.sum().backward()
    unreached = [name for name, tensor in by_name(tensors).items() if tensor.grad is None]
    assert unreached == ["final_norm.weight", "final_norm.bias"]


@pytest.mark.parametrize("name", VARIANTS)
def test_a_text_fed_in_segments_gives_the_same_result(name):
    model, carry, outputs = network(VARIANTS[name]), None, []
    for part in np.split(IDS[:, :30], [4, 16, 20], axis=1):
        segment = read_segment(*model, part, carry)
        carry = segment.carry
        outputs.append(segment.output)
    whole = read_segment(*model, IDS).output[:, :30]
    np.testing.assert_allclose(np.concatenate(outputs, axis=1), whole, atol=1e-10)


@pytest.mark.parametrize("name", VARIANTS)
def test_a_token_affects_exactly_those_in_reach_and_never_the_past(name):
    config = VARIANTS[name]
    edited = IDS.repeat(33, axis=0)
    edited[range(32), range(32)] = 29
    outputs = read_segment(*network(config), edited).output
    affected = (np.abs(outputs[:32] - outputs[32]).max(axis=-1) > 1e-13).T
    expected = [
        reach.reach(config.kind, 32, 4, 2, token, memory=8, special=1)[-1] for token in range(32)
    ]
    np.testing.assert_array_equal(affected, expected)
    assert not np.triu(affected, 1).any()


@pytest.mark.parametrize(("kind", "back"), [("window", 3 * (8 - 1)), ("xl", (3 + 1) * 8 - 1)])
def test_reach_follows_the_formulas(kind, back):
    assert reach.reach(kind, 64, 8, 3, 63, memory=0, special=0)[-1].sum() == back + 1


def test_the_memory_attends_to_its_nearest_keys_only():
    segment = read_segment(*network(replace(VARIANTS["memory"], neighbours=2)), IDS)
    attention = segment.passes[0].blocks[1].attention
    assert ((attention.weights[..., 4:, :8] > 0).sum(axis=-1) == 2).all()
    np.testing.assert_allclose(attention.weights.sum(axis=-1), 1)
    scores = attention.seen.keys[0, 0, 12:20] @ attention.queries[0, 0, 21]
    assert set(np.flatnonzero(attention.weights[0, 0, 21, :8])) == set(np.argsort(scores)[-2:])


@pytest.mark.parametrize(
    ("gate", "expected"), [("fixed", 0.5 * 2 + 0.5 * 1), ("lstm", 0.731059 * 2 + 0.268941 * 1)]
)
def test_the_gates_follow_their_formulas(gate, expected):
    blueprint = gates.update_blueprint(replace(BASE, gate=gate)).gate
    zeros = map_weights(lambda _, start: np.zeros(start.shape), blueprint)
    after, _ = gates.GATES[gate](zeros, np.full((3, 8), 2.0), np.zeros((3, 16)), np.ones((3, 8)))
    assert after == pytest.approx(expected, abs=1e-5)


def gated_by_hand(weights, prefix, state, hidden, activation):
    """The paper's formulas, from the names under which a model folder stores its weights."""

    def linear(name):
        return hidden @ weights[f"{prefix}.{name}.weight"].T + weights[f"{prefix}.{name}.bias"]

    news = activation(linear("to_news"))
    if f"{prefix}.bias" in weights:
        keep = weights[f"{prefix}.bias"].sigmoid()
        return keep * state + (1 - keep) * news
    return (linear("to_keep") + 1).sigmoid() * state + (linear("to_admit") - 1).sigmoid() * news


@pytest.mark.parametrize("gate", gates.GATES)
@pytest.mark.parametrize("update", gates.UPDATES)
def test_only_the_single_cell_passes_its_news_through_tanh(update, gate):
    torch.manual_seed(0)
    config = replace(BASE, gate=gate, update=update)
    cell = random_weights(gates.update_blueprint(config), seed=0)
    weights = {stored_name(name): torch.tensor(each) for name, each in by_name(cell).items()}
    state, read = torch.randn(2, 3, 8), 10 * torch.randn(2, 3, 16)
    if update == "skip":
        expected = gated_by_hand(weights, "gate", state, read, lambda news: news)
    elif update == "single":
        hidden = gelu(read @ weights["widen.0.weight"].T + weights["widen.0.bias"])
        expected = gated_by_hand(weights, "gate", state, hidden, torch.tanh)
    else:
        middle = gated_by_hand(weights, "projection.gate", state, read, lambda news: news)
        normed = layer_norm(middle, [8], weights["norm.weight"], weights["norm.bias"])
        hidden = gelu(normed @ weights["mlp.widen.0.weight"].T + weights["mlp.widen.0.bias"])
        expected = gated_by_hand(weights, "mlp.gate", middle, hidden, lambda news: news)
    after, _ = gates.UPDATES[update](cell, config, state.numpy(), read.numpy())
    np.testing.assert_allclose(after, expected, atol=1e-5)


@pytest.mark.parametrize(
    ("name", "extra"),
    [
        ("sliding-window", set()),
        ("block-recurrent", {"state"}),
        ("recall-memory", {"memory"}),
        ("recall-xl", set()),
    ],
)
def test_a_block_traced_alone_equals_its_part_of_the_whole(name, extra):
    model = explorer.load_model(name)
    size, whole, block = (
        model.config.window,
        model.trace(STORY),
        model.trace(STORY, block=2),
    )
    assert set(whole.maps) == {"self", *extra}
    own = whole.maps["self"].weights
    np.testing.assert_allclose(
        block.maps["self"].weights, own[:, :, 2 * size : 3 * size, size : 3 * size], atol=1e-4
    )
    assert not own[..., np.isinf(whole.maps["self"].mask)].any()
    total = own[1].sum(axis=-1) + (
        whole.maps["memory"].weights[0].sum(axis=-1) if "memory" in extra else 0
    )
    np.testing.assert_allclose(total, 1, atol=1e-4)
    with pytest.raises(InputError, match="block="):
        model.trace(STORY * 5, start=0)


def test_generation_across_blocks_equals_rereading_the_whole_text():
    model = explorer.load_model("block-recurrent")
    ids = model.frame(model.encode(STORY)[:124])
    logits, carried = model.read_on(ids[:120], None)
    for token in [*ids[120:], *ids[1:9]]:
        logits, carried = model.read_on([token], carried)
    expected = model.log_probabilities(model.trace_ids(ids + ids[1:9]), -1)
    np.testing.assert_allclose(log_softmax(logits), expected, atol=1e-3, rtol=1e-3)


def test_wiping_and_freezing_change_the_state_from_that_block_only():
    model = explorer.load_model("block-recurrent")
    ids = model.frame(model.encode(STORY))
    usual, wiped, frozen = model.read(ids), model.read(ids, wipe=2), model.read(ids, freeze=2)
    np.testing.assert_allclose(wiped.steps[2].before, usual.steps[0].before)
    np.testing.assert_allclose(frozen.steps[4].before, usual.steps[2].before, atol=1e-4, rtol=1e-4)
    for tampered, first in [(wiped, 128), (frozen, 192)]:
        np.testing.assert_allclose(tampered.losses[:first], usual.losses[:first], atol=1e-3)
        assert np.abs(tampered.losses - usual.losses)[first:].max() > 0.05


def test_on_fresh_examples_only_the_recurrent_model_recalls_from_far_away(monkeypatch):
    monkeypatch.setattr(recall_scores, "DISTANCES", (20, 48, 120, 200))
    kinds = ("window", "xl", "memory", "recurrent")
    scores = [
        list(recall_scores.score(explorer.load_model(f"recall-{kind}"), 40).values())
        for kind in kinds
    ]
    assert (np.array(scores) >= 0.9).sum(axis=1).tolist() == [1, 1, 3, 4]
    assert max(*scores[0][1:], *scores[1][1:]) < 0.25


def test_the_two_book_models_share_their_tokens_and_have_a_like_cost():
    window, recurrent = (find_folder(name) for name in ("sliding-window", "block-recurrent"))
    assert (window / "tokenizer.json").read_bytes() == (recurrent / "tokenizer.json").read_bytes()
    assert Card.load(window).config["layers"] == Card.load(recurrent).config["layers"] + 1
