import pytest
import torch
from torch import nn

from explorer.attention import masks
from explorer.models.block import Block
from explorer.models.config import TransformerConfig
from explorer.models.transformer import Transformer

IDS = torch.tensor([[3, 1, 4, 1, 5, 9]])
CAUSAL = torch.from_numpy(masks.causal(6))


def small(positions="sinusoidal"):
    torch.manual_seed(0)
    return Transformer(TransformerConfig(11, 16, 2, 2, 8, 16, positions))


def test_a_block_equals_torchs_encoder_layer():
    ours = Block(small().config)
    theirs = nn.TransformerEncoderLayer(8, 2, 16, 0, "gelu", batch_first=True, norm_first=True)
    heads = ours.attention
    joined = torch.cat([part.weight for part in (heads.to_queries, heads.to_keys, heads.to_values)])
    theirs.self_attn.in_proj_weight = nn.Parameter(joined)
    theirs.self_attn.out_proj.weight = heads.to_output.weight
    theirs.linear1, theirs.linear2 = ours.mlp[0], ours.mlp[2]
    x = torch.randn(3, 6, 8)
    torch.testing.assert_close(ours(x, CAUSAL).output, theirs(x, CAUSAL))


def test_the_fused_path_gives_the_same_output_and_gradients():
    results = []
    for fused in (False, True):
        network = small()
        logits = network.logits(network(IDS, CAUSAL, fused=fused).output)
        logits.square().sum().backward()
        results.append([logits, *(parameter.grad for parameter in network.parameters())])
    torch.testing.assert_close(*results)


@pytest.mark.parametrize("positions", ["sinusoidal", "learned", "rotary", "none"])
def test_reading_in_two_pieces_with_carried_keys_equals_reading_at_once(positions):
    network = small(positions)
    first = network(IDS[:, :4], CAUSAL[:4, :4])
    rest = network(IDS[:, 4:], CAUSAL[4:], carried=first.seen)
    torch.testing.assert_close(rest.output, network(IDS, CAUSAL).output[:, 4:])


@pytest.mark.parametrize("positions", ["sinusoidal", "learned", "rotary", "none"])
def test_only_without_positions_does_reordering_merely_reorder_the_output(positions):
    network, open_mask = small(positions), torch.zeros(6, 6)
    forward, backward = (network(ids, open_mask).output for ids in (IDS, IDS.flip(1)))
    assert torch.allclose(forward, backward.flip(1), atol=1e-5) == (positions == "none")


def test_a_bias_is_added_to_the_scaled_scores():
    attention, x, bias = small().blocks[0].attention, torch.randn(1, 6, 8), torch.randn(2, 6, 6)
    expected = (attention(x, CAUSAL).weights.log() + bias).softmax(dim=-1)
    torch.testing.assert_close(attention(x, CAUSAL, bias=bias).weights, expected)


def test_the_parts_add_up_to_the_residual_stream():
    result = small()(IDS, CAUSAL)
    parts = sum(block.attention.output + block.mlp for block in result.blocks)
    torch.testing.assert_close(result.embedded + parts, result.output)
