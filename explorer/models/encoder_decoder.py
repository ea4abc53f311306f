"""The original transformer: an encoder reads the source, and a decoder attends to what it made."""

from dataclasses import dataclass, replace

from explorer.attention import masks
from explorer.models.changes import UNCHANGED, Changes
from explorer.models.config import TransformerConfig
from explorer.models.multi_head import Stream
from explorer.models.transformer import Ids, TransformerPass, transformer, transformer_blueprint
from explorer.models.weights import Weights
from explorer.operations import layer_norm


@dataclass(frozen=True)
class EncoderDecoderConfig(TransformerConfig):
    source_vocab: int = 0


@dataclass(frozen=True)
class EncoderDecoderPass:
    encoder: TransformerPass
    decoder: TransformerPass


def encoder_decoder(
    weights: Weights,
    config: EncoderDecoderConfig,
    source: Ids,
    target: Ids,
    *,
    changes: Changes = UNCHANGED,
    fused: bool = False,
) -> EncoderDecoderPass:
    """The sources of a batch have one length, unpadded. `changes` are for the decoder."""
    encoded = transformer(weights.encoder, config, source, fused=fused)
    decoded = transformer(
        weights.decoder,
        config,
        target,
        masks.causal(target.shape[-1]),
        source=source_vectors(weights, encoded),
        changes=changes,
        fused=fused,
    )
    return EncoderDecoderPass(encoded, decoded)


def source_vectors(weights: Weights, encoded: TransformerPass) -> Stream:
    """What the decoder's cross-attention reads."""
    return layer_norm(weights.encoder.final_norm, encoded.output)


def encoder_decoder_blueprint(config: EncoderDecoderConfig) -> Weights:
    return Weights(
        encoder=transformer_blueprint(replace(config, vocab=config.source_vocab)),
        decoder=transformer_blueprint(config, reads_source=True),
    )
