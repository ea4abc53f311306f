"""What the bundled transformers have in common: a plain stack of blocks, which can be opened."""

from abc import abstractmethod
from collections.abc import Callable, Sequence

import numpy as np

from explorer.attention.masks import Mask
from explorer.attention.trace import Trace
from explorer.models import recording
from explorer.models.changes import UNCHANGED, Changes
from explorer.models.config import TransformerConfig
from explorer.models.interface import Logits, Model, Vectors
from explorer.models.parts import HeadMatrices, LayerParts, Matrix, Norm, Readout
from explorer.models.stack_tap import StackInput, StackTap
from explorer.models.transformer import Ids, TransformerPass, embed, score_tokens, transformer
from explorer.models.weights import Weights
from explorer.models.wiretap import Wiretap
from explorer.shapes import Float
from explorer.text.bpe import Tokenizer


class PlainStack(Model):
    config: TransformerConfig
    stack: Weights  # The layers that make its guesses. In a translator they are the decoder's.

    @abstractmethod
    def stack_input(self, ids: Ids) -> StackInput:
        """What the stack is given for the model's first guess at these tokens."""

    def logits(self, stream: Vectors) -> Logits:
        return score_tokens(self.stack, stream)

    def layer_parts(self, layer: int) -> LayerParts:
        block, heads = self.stack.blocks[layer], self.config.heads
        return LayerParts(
            attention=HeadMatrices.of(block.attention, heads),
            attention_norm=Norm.of(block.attention_norm),
            rotates=self.config.positions == "rotary",
            cross=HeadMatrices.of(block.cross, heads) if hasattr(block, "cross") else None,
            neurons=Matrix(block.mlp.widen.weight, block.mlp.widen.bias),
        )

    def readout(self) -> Readout:
        return Readout(norm=Norm.of(self.stack.final_norm), rows=self.stack.token_table.weight)

    def wiretap(self) -> Wiretap:
        return StackTap(self.stack, self.config, self.stack_input)


class Tokenizing(Model):
    """A network that reads and writes the tokens of one of our tokenizers."""

    def __init__(self, config: TransformerConfig, weights: Weights, tokenizer: Tokenizer) -> None:
        self.config = config
        self.weights = weights
        self.tokenizer = tokenizer
        self.window = config.context - 1
        self.specials = set(tokenizer.specials.values())

    def encode(self, text: str) -> list[int]:
        return self.tokenizer.encode(text)

    def frame(self, ids: Sequence[int], second: Sequence[int] = ()) -> list[int]:
        return [self.tokenizer.start_id, *ids]

    def labels(self, ids: Sequence[int]) -> list[str]:
        return self.tokenizer.labels(ids)

    def word_vectors(self, ids: Sequence[int]) -> Float[np.ndarray, "position d_model"]:
        return embed(self.weights.token_table, np.array(ids, dtype=int))


class StackModel(Tokenizing, PlainStack):
    """A decoder or an encoder."""

    usual_mask: Callable[[int], Mask]

    def __init__(self, config: TransformerConfig, weights: Weights, tokenizer: Tokenizer) -> None:
        super().__init__(config, weights, tokenizer)
        self.stack = weights

    def stack_input(self, ids: Ids) -> StackInput:
        return StackInput(ids, self.usual_mask(ids.shape[-1]))

    def run_layers(
        self, ids: Sequence[int], *, changes: Changes = UNCHANGED, fused: bool = False
    ) -> TransformerPass:
        mask = self.usual_mask(len(ids))
        return transformer(
            self.weights, self.config, np.array(ids), mask, changes=changes, fused=fused
        )

    def trace_ids(self, ids: Sequence[int], *, changes: Changes = UNCHANGED) -> Trace:
        return self._trace(ids, self.usual_mask(len(ids)), changes)

    def _trace(self, ids: Sequence[int], mask: Mask, changes: Changes) -> Trace:
        result = transformer(self.weights, self.config, np.array(ids), mask, changes=changes)
        tokens = self.labels(ids)
        attention = recording.self_attention(result, tokens, mask)
        return Trace({"self": attention}, list(ids), np.stack(result.stages), tokens)
