"""Where each architecture keeps the parts that write to the residual stream, and that read it.

Every transformer here has the same plan. They differ in their modules' names, and in where the
norms stand. A norm before a part needs no entry, since it leaves the stream itself alone.
"""

from dataclasses import dataclass
from typing import Literal

# "cross" heads are those with which a translator's decoder reads its source.
Kind = Literal["heads", "cross", "mlp"]


@dataclass(frozen=True)
class StreamWriter:
    """A part of a layer that adds to the stream. Its modules are named from the layer down."""

    kind: Kind
    module: str  # For heads, the output projection, which is given all of them side by side.
    own_norm: str = ""  # On what the part writes, before that is added, as in Gemma 2.
    sum_norm: str = ""  # On the stream once it has been added, as in the 2017 paper and BERT.


@dataclass(frozen=True)
class Wiring:
    layers: str
    writers: tuple[StreamWriter, ...]  # In the order in which they add.
    # From the last layer to the table that scores each token, in this order:
    transform: str = ""  # A matrix, in BERT's family.
    activation: str = ""  # After that matrix. RoBERTa's is a GELU with no module of its own.
    final_norm: str = ""


_GPT2 = Wiring(
    "transformer.h",
    (StreamWriter("heads", "attn.c_proj"), StreamWriter("mlp", "mlp")),
    final_norm="transformer.ln_f",
)
_GPT_NEOX = Wiring(
    "gpt_neox.layers",
    (StreamWriter("heads", "attention.dense"), StreamWriter("mlp", "mlp")),
    final_norm="gpt_neox.final_layer_norm",
)
_LLAMA = Wiring(
    "model.layers",
    (StreamWriter("heads", "self_attn.o_proj"), StreamWriter("mlp", "mlp")),
    final_norm="model.norm",
)
_GEMMA_2 = Wiring(
    "model.layers",
    (
        StreamWriter("heads", "self_attn.o_proj", own_norm="post_attention_layernorm"),
        StreamWriter("mlp", "mlp", own_norm="post_feedforward_layernorm"),
    ),
    final_norm="model.norm",
)
_BERT_WRITERS = (
    StreamWriter("heads", "attention.output.dense", sum_norm="attention.output.LayerNorm"),
    StreamWriter("mlp", "output.dense", sum_norm="output.LayerNorm"),
)
_BERT = Wiring(
    "bert.encoder.layer",
    _BERT_WRITERS,
    transform="cls.predictions.transform.dense",
    activation="cls.predictions.transform.transform_act_fn",
    final_norm="cls.predictions.transform.LayerNorm",
)
_ROBERTA = Wiring(
    "roberta.encoder.layer",
    _BERT_WRITERS,
    transform="lm_head.dense",
    final_norm="lm_head.layer_norm",
)
_DISTILBERT = Wiring(
    "distilbert.transformer.layer",
    (
        StreamWriter("heads", "attention.out_lin", sum_norm="sa_layer_norm"),
        StreamWriter("mlp", "ffn", sum_norm="output_layer_norm"),
    ),
    transform="vocab_transform",
    activation="activation",
    final_norm="vocab_layer_norm",
)
_T5 = Wiring(
    "decoder.block",
    (
        StreamWriter("heads", "layer.0.SelfAttention.o"),
        StreamWriter("cross", "layer.1.EncDecAttention.o"),
        StreamWriter("mlp", "layer.2.DenseReluDense"),
    ),
    final_norm="decoder.final_layer_norm",
)
_BART = Wiring(
    "model.decoder.layers",
    (
        StreamWriter("heads", "self_attn.out_proj", sum_norm="self_attn_layer_norm"),
        StreamWriter("cross", "encoder_attn.out_proj", sum_norm="encoder_attn_layer_norm"),
        StreamWriter("mlp", "fc2", sum_norm="final_layer_norm"),
    ),
)

# By transformers' `model_type`.
OPEN_MODELS = {
    "gpt2": _GPT2,
    "gpt_neox": _GPT_NEOX,
    "llama": _LLAMA,
    "qwen2": _LLAMA,
    "qwen3": _LLAMA,
    "gemma": _LLAMA,
    "gemma2": _GEMMA_2,
    "gemma3_text": _GEMMA_2,
    "bert": _BERT,
    "distilbert": _DISTILBERT,
    "roberta": _ROBERTA,
    "xlm-roberta": _ROBERTA,
    "t5": _T5,
    "bart": _BART,
    "marian": _BART,
}
