"""A GRU translator with additive attention (Bahdanau et al. 2015), and the same one without.

Departures: the readout is a normalised linear layer, not maxout; the output shares the target's
token table; and the first state is made from both directions of the encoder.
"""

import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from jaxtyping import Float, Int
from torch import Tensor, nn

from explorer.attention.trace import AttentionMap, Trace
from explorer.models.changes import UNCHANGED, Changes


@dataclass(frozen=True)
class BahdanauConfig:
    vocab: int
    source_vocab: int
    attends: bool = True
    context: int = 96
    d_model: int = 128  # Of a token, and of each direction of the encoder.
    d_state: int = 256


@dataclass(frozen=True)
class Alignment:
    query: Float[Tensor, "batch d_model"]
    scores: Float[Tensor, "batch key"]
    weights: Float[Tensor, "batch key"]
    context: Float[Tensor, "batch d_annotation"]


class AdditiveAttention(nn.Module):
    def __init__(self, config: BahdanauConfig) -> None:
        super().__init__()
        self.to_query = nn.Linear(config.d_state, config.d_model, bias=False)  # W
        self.to_keys = nn.Linear(2 * config.d_model, config.d_model)  # U
        self.v = nn.Parameter(torch.randn(config.d_model) / math.sqrt(config.d_model))

    def forward(
        self,
        state: Float[Tensor, "batch d_state"],
        keys: Float[Tensor, "batch key d_model"],
        annotations: Float[Tensor, "batch key d_annotation"],
    ) -> Alignment:
        """e = vᵀ tanh(W s + U h). The query is the previous state, and nothing is scaled."""
        query = self.to_query(state)
        scores = torch.tanh(query[:, None] + keys) @ self.v
        weights = scores.softmax(dim=-1)
        return Alignment(query, scores, weights, (weights[..., None] * annotations).sum(dim=1))


@dataclass(frozen=True)
class BahdanauPass:
    annotations: Float[Tensor, "batch key d_annotation"]
    keys: Float[Tensor, "batch key d_model"] | None
    alignments: list[Alignment]  # One for each target token, or none without attention.
    output: Float[Tensor, "batch position d_model"]

    def trace(self, source: list[str], target: list[str], ids: Sequence[int]) -> Trace:
        def joined(part: str) -> np.ndarray:
            return torch.cat([getattr(step, part) for step in self.alignments])[None, None].numpy()

        maps = {}
        if self.keys is not None:
            maps["cross"] = AttentionMap(
                weights=joined("weights"),
                query_tokens=target,
                key_tokens=source,
                queries=joined("query"),
                keys=self.keys[None].numpy(),
                values=self.annotations[None].numpy(),
                mask=np.zeros((len(target), len(source)), dtype=np.float32),
                additive_scores=joined("scores"),
            )
        return Trace(maps, list(ids), self.output.numpy(), target)


class Bahdanau(nn.Module):
    def __init__(self, config: BahdanauConfig) -> None:
        super().__init__()
        self.config = config
        d_model, d_annotation = config.d_model, 2 * config.d_model
        self.source_table = nn.Embedding(config.source_vocab, d_model)
        self.target_table = nn.Embedding(config.vocab, d_model)
        self.encoder = nn.GRU(d_model, d_model, batch_first=True, bidirectional=True)
        self.to_first_state = nn.Linear(d_annotation, config.d_state)
        self.attention = AdditiveAttention(config) if config.attends else None
        self.decoder = nn.GRUCell(d_model + d_annotation, config.d_state)
        self.readout = nn.Linear(config.d_state + d_model + d_annotation, d_model)
        self.final_norm = nn.LayerNorm(d_model)
        for table in (self.source_table, self.target_table):
            nn.init.normal_(table.weight, std=0.02)

    def forward(
        self,
        source: Int[Tensor, "batch key"],
        target: Int[Tensor, "batch query"],
        *,
        changes: Changes = UNCHANGED,
        fused: bool = False,
    ) -> BahdanauPass:
        """The sources of one batch have one length. The options are the transformer's: this
        network has no heads, positions or residuals to change, and no faster path.
        """
        annotations, keys, state, context = self.read(source)
        alignments, seen = [], []
        for previous in self.embed(target).unbind(dim=1):
            state, alignment, known = self.advance(previous, state, context, keys, annotations)
            alignments += [alignment] if alignment else []
            seen.append(known)
        return BahdanauPass(annotations, keys, alignments, self.readout(torch.stack(seen, dim=1)))

    def write(self, source: Int[Tensor, "batch key"]) -> Generator[Tensor, Tensor, None]:
        """Read the source once. Then, sent each token in turn, yield the decoder's output."""
        annotations, keys, state, context = self.read(source)
        output = state
        while True:
            tokens = yield output
            state, _, known = self.advance(self.embed(tokens), state, context, keys, annotations)
            output = self.readout(known)

    def embed(self, target: Tensor) -> Tensor:
        return self.target_table(target) * math.sqrt(self.config.d_model)

    def read(self, source: Tensor) -> tuple[Tensor, Tensor | None, Tensor, Tensor]:
        """Each word's annotation and key, the decoder's first state, and one vector for it all."""
        annotations, ends = self.encoder(self.source_table(source) * math.sqrt(self.config.d_model))
        # Without attention, this one vector is all that the decoder ever learns of the source.
        summary = torch.cat([ends[0], ends[1]], dim=-1)
        keys = self.attention.to_keys(annotations) if self.attention else None
        return annotations, keys, torch.tanh(self.to_first_state(summary)), summary

    def advance(
        self,
        previous: Tensor,
        state: Tensor,
        summary: Tensor,
        keys: Tensor | None,
        annotations: Tensor,
    ) -> tuple[Tensor, Alignment | None, Tensor]:
        """One step: the new state, where it looked, and all that the readout is given."""
        alignment = self.attention(state, keys, annotations) if self.attention else None
        context = alignment.context if alignment else summary
        state = self.decoder(torch.cat([previous, context], dim=-1), state)
        return state, alignment, torch.cat([state, previous, context], dim=-1)

    def logits(self, x: Float[Tensor, "... d_model"]) -> Float[Tensor, "... vocab"]:
        return self.final_norm(x) @ self.target_table.weight.T
