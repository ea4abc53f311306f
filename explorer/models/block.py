"""One transformer layer: attention moves information between tokens, the MLP works on each alone.

As in GPT-2, and unlike the 2017 paper, the norm comes before each part and not after the sum.
"""

from dataclasses import dataclass

from explorer.attention.masks import Mask
from explorer.models.changes import LAYER_UNCHANGED, LayerChanges
from explorer.models.config import TransformerConfig
from explorer.models.multi_head import (
    AttentionPass,
    KeyValues,
    Stream,
    attention_blueprint,
    multi_head_attention,
)
from explorer.models.weights import Weights, linear_blueprint, norm_blueprint
from explorer.operations import Array, gelu, layer_norm, linear
from explorer.shapes import Float


@dataclass(frozen=True)
class MlpPass:
    input: Stream
    sums: Float[Array, "*batch position d_mlp"]
    activations: Float[Array, "*batch position d_mlp"]
    output: Stream


@dataclass(frozen=True)
class BlockPass:
    attention: AttentionPass
    cross: AttentionPass | None
    mlp: MlpPass
    output: Stream


def transformer_block(
    weights: Weights,
    config: TransformerConfig,
    x: Stream,
    mask: Mask | None = None,
    *,
    carried: KeyValues | None = None,
    source: Stream | None = None,
    changes: LayerChanges = LAYER_UNCHANGED,
    fused: bool = False,
) -> BlockPass:
    """Each part reads a normalised copy of the stream `x`, and adds what it finds to the stream."""
    normed = layer_norm(weights.attention_norm, x)
    attention = multi_head_attention(
        weights.attention,
        config,
        normed,
        mask,
        carried=carried,
        edit_heads=changes.edit_heads,
        fused=fused,
    )
    x = attention.output if changes.attention_replaces else x + attention.output

    cross = None
    if source is not None:  # A translator also attends to the sentence that it translates.
        normed = layer_norm(weights.cross_norm, x)
        cross = multi_head_attention(weights.cross, config, normed, source=source, fused=fused)
        x = x + cross.output

    normed = layer_norm(weights.mlp_norm, x)
    thought = mlp(weights.mlp, normed)
    x = thought.output if changes.mlp_replaces else x + thought.output
    return BlockPass(attention, cross, thought, x)


def mlp(weights: Weights, x: Stream) -> MlpPass:
    """Widen each vector into many neurons, let some of them fire, and narrow it again."""
    sums = linear(weights.widen, x)
    activations = gelu(sums)
    return MlpPass(x, sums, activations, linear(weights.narrow, activations))


def block_blueprint(config: TransformerConfig, *, reads_source: bool = False) -> Weights:
    d_model, d_mlp = config.d_model, config.d_mlp
    block = Weights(attention_norm=norm_blueprint(d_model), attention=attention_blueprint(d_model))
    if reads_source:
        block.cross_norm = norm_blueprint(d_model)
        block.cross = attention_blueprint(d_model)
    block.mlp_norm = norm_blueprint(d_model)
    block.mlp = Weights(
        widen=linear_blueprint(d_model, d_mlp), narrow=linear_blueprint(d_mlp, d_model)
    )
    return block
