import numpy as np
import pytest
import torch
from torch import nn

from explorer.attention import masks
from explorer.attention.positions import sinusoidal
from explorer.attention.rotary import rotate
from explorer.models.block import block_blueprint, transformer_block
from explorer.models.config import TransformerConfig
from explorer.models.gru import gru_blueprint, gru_states
from explorer.models.transformer import score_tokens, transformer, transformer_blueprint
from explorer.models.weights import by_name, map_weights, random_weights
from explorer.training import loop

IDS = np.array([[3, 1, 4, 1, 5, 9]])
CAUSAL = masks.causal(6)
POSITIONS = ["sinusoidal", "learned", "rotary", "none"]


def small(positions="sinusoidal"):
    config = TransformerConfig(11, 16, 2, 2, 8, 16, positions)
    return random_weights(transformer_blueprint(config), seed=0), config


def load(layer, weights):
    layer.load_state_dict({name: torch.tensor(each) for name, each in by_name(weights).items()})


def load_attention(layer, ours):
    matrices = [ours.to_queries.weight, ours.to_keys.weight, ours.to_values.weight]
    layer.in_proj_weight.data = torch.tensor(np.concatenate(matrices))
    layer.out_proj.weight.data = torch.tensor(ours.to_output.weight)


@torch.no_grad()
def test_a_block_equals_torchs_own_decoder_layer():
    _, config = small()
    rng = np.random.default_rng(0)
    blueprint = block_blueprint(config, reads_source=True)
    ours = map_weights(lambda _, start: rng.standard_normal(start.shape, np.float32), blueprint)
    theirs = nn.TransformerDecoderLayer(8, 2, 16, 0, "gelu", batch_first=True, norm_first=True)
    load_attention(theirs.self_attn, ours.attention)
    load_attention(theirs.multihead_attn, ours.cross)
    load(theirs.norm1, ours.attention_norm)
    load(theirs.norm2, ours.cross_norm)
    load(theirs.norm3, ours.mlp_norm)
    load(theirs.linear1, ours.mlp.widen)
    load(theirs.linear2, ours.mlp.narrow)

    x, source = rng.standard_normal((2, 3, 6, 8), dtype=np.float32)
    expected = theirs(torch.tensor(x), torch.tensor(source), torch.tensor(CAUSAL))
    found = transformer_block(ours, config, x, CAUSAL, source=source).output
    np.testing.assert_allclose(found, expected, atol=1e-3)


@torch.no_grad()
def test_the_gru_equals_torchs_own():
    ours, theirs = random_weights(gru_blueprint(3, 5), seed=0), nn.GRU(3, 5)
    for side, layer in [("ih", ours.from_input), ("hh", ours.from_state)]:
        for name, array in vars(layer).items():
            getattr(theirs, f"{name}_{side}_l0").data = torch.tensor(array)
    x = np.random.default_rng(0).standard_normal((7, 2, 3), dtype=np.float32)
    np.testing.assert_allclose(gru_states(ours, x), theirs(torch.tensor(x))[0], atol=1e-6)


def test_rotating_is_multiplying_each_pair_as_a_complex_number():
    x = np.random.default_rng(0).normal(size=(5, 6))
    waves = sinusoidal(8, 6)[3:]
    expected = x.view(complex) * (waves[:, 1::2] + 1j * waves[:, 0::2])
    np.testing.assert_allclose(rotate(x, first_position=3), expected.view(float))


@pytest.mark.parametrize("positions", POSITIONS)
@pytest.mark.parametrize("fused", [False, True])
def test_numpy_and_torch_run_the_same_code_to_the_same_result(positions, fused):
    weights, config = small(positions)

    def logits(weights):
        return score_tokens(weights, transformer(weights, config, IDS, CAUSAL, fused=fused).output)

    assert logits(weights).dtype == np.float32
    np.testing.assert_allclose(logits(weights), logits(loop.as_tensors(weights)).data, atol=1e-6)


def test_the_fused_path_gives_the_same_gradients():
    weights, config = small()

    def gradients(fused):
        def loss(tensors):
            return transformer(tensors, config, IDS, CAUSAL, fused=fused).output.square().sum()

        return loop.gradients(
            weights, lambda each: loss(each) + score_tokens(each, torch.ones(8))[0]
        )

    plain, fused = gradients(fused=False), gradients(fused=True)
    for name in plain:
        np.testing.assert_allclose(fused[name], plain[name], atol=1e-4)


@pytest.mark.parametrize("positions", POSITIONS)
def test_reading_in_two_pieces_with_carried_keys_equals_reading_at_once(positions):
    network = small(positions)
    first = transformer(*network, IDS[:, :4], CAUSAL[:4, :4])
    rest = transformer(*network, IDS[:, 4:], CAUSAL[4:], carried=first.seen)
    whole = transformer(*network, IDS, CAUSAL)
    np.testing.assert_allclose(rest.output, whole.output[:, 4:], atol=1e-5)


@pytest.mark.parametrize("positions", POSITIONS)
def test_only_without_positions_does_reordering_merely_reorder_the_output(positions):
    forward, backward = (transformer(*small(positions), ids).output for ids in (IDS, IDS[:, ::-1]))
    assert np.allclose(forward, backward[:, ::-1], atol=1e-5) == (positions == "none")


def test_the_parts_add_up_to_the_residual_stream():
    result = transformer(*small(), IDS, CAUSAL)
    parts = sum(block.attention.output + block.mlp.output for block in result.blocks)
    np.testing.assert_allclose(result.embedded + parts, result.output, atol=1e-5)
