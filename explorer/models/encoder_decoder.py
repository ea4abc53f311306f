"""The original transformer: an encoder reads the source, and a decoder attends to what it made."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from jaxtyping import Float, Int
from torch import Tensor, nn

from explorer.attention import masks
from explorer.attention.trace import Trace
from explorer.models import recording
from explorer.models.changes import UNCHANGED, Changes
from explorer.models.config import TransformerConfig
from explorer.models.transformer import Transformer, TransformerPass


@dataclass(frozen=True)
class EncoderDecoderConfig(TransformerConfig):
    source_vocab: int = 0


@dataclass(frozen=True)
class EncoderDecoderPass:
    encoder: TransformerPass
    decoder: TransformerPass

    @property
    def output(self) -> Float[Tensor, "batch position d_model"]:
        return self.decoder.output

    def trace(self, source: list[str], target: list[str], ids: Sequence[int]) -> Trace:
        crossing = [block.cross for block in self.decoder.blocks if block.cross]
        open_mask = np.zeros((len(target), len(source)), dtype=np.float32)
        maps = {
            "encoder": recording.self_attention(
                self.encoder, source, masks.bidirectional(len(source))
            ),
            "decoder": recording.self_attention(self.decoder, target, masks.causal(len(target))),
            "cross": recording.attention_map(crossing, target, source, open_mask),
        }
        return Trace(maps, list(ids), recording.residual(self.decoder), target)


class EncoderDecoder(nn.Module):
    def __init__(self, config: EncoderDecoderConfig) -> None:
        super().__init__()
        self.config = config
        self.encoder = Transformer(replace(config, vocab=config.source_vocab))
        self.decoder = Transformer(config, reads_source=True)

    def forward(
        self,
        source: Int[Tensor, "batch key"],
        target: Int[Tensor, "batch query"],
        *,
        changes: Changes = UNCHANGED,
        fused: bool = False,
    ) -> EncoderDecoderPass:
        """The sources of a batch have one length, unpadded. `changes` are for decoding."""
        encoded = self.encoder(source, fused=fused)
        memory = self.encoder.final_norm(encoded.output)
        causal = torch.as_tensor(masks.causal(target.shape[1]), device=target.device)
        decoded = self.decoder(target, causal, source=memory, changes=changes, fused=fused)
        return EncoderDecoderPass(encoded, decoded)

    def write(self, source: Int[Tensor, "batch key"]) -> Generator[Tensor, Tensor, None]:
        """Read the source once. Then, sent each token in turn, yield the decoder's output."""
        output = memory = self.encoder.final_norm(self.encoder(source).output)
        carried = None
        while True:
            tokens = yield output
            result = self.decoder(tokens[:, None], carried=carried, source=memory)
            output, carried = result.output[:, 0], result.seen

    def logits(self, x: Float[Tensor, "... d_model"]) -> Float[Tensor, "... vocab"]:
        return self.decoder.logits(x)
