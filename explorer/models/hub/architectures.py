"""The architectures that are supported in full, and which others are worth downloading."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import transformers
from torch import Tensor
from transformers.models.auto import modeling_auto

from explorer.errors import InputError
from explorer.models.interface import Family

# transformers' classes reach their parts by names that no base class declares.
Network = Any
Config = Any

TEXT_MODELS = {
    *modeling_auto.MODEL_FOR_CAUSAL_LM_MAPPING_NAMES,
    *modeling_auto.MODEL_FOR_MASKED_LM_MAPPING_NAMES,
    *modeling_auto.MODEL_FOR_SEQ_TO_SEQ_CAUSAL_LM_MAPPING_NAMES,
    *modeling_auto.MODEL_FOR_SEQUENCE_CLASSIFICATION_MAPPING_NAMES,
}


@dataclass(frozen=True)
class Architecture:
    family: Family
    network: str  # transformers' class, with the head that predicts tokens.
    logits: Callable[[Network, Tensor], Tensor]  # From the residual stream, before any last norm.
    positions: str = ""  # The table of learned positions in the base model, if there is one.


def _gpt2_logits(network: Network, x: Tensor) -> Tensor:
    return network.lm_head(network.transformer.ln_f(x))


def _llama_logits(network: Network, x: Tensor) -> Tensor:
    return network.lm_head(network.model.norm(x))


def _gemma2_logits(network: Network, x: Tensor) -> Tensor:
    logits = _llama_logits(network, x)
    cap = network.config.final_logit_softcapping
    return cap * torch.tanh(logits / cap) if cap else logits


def _neox_logits(network: Network, x: Tensor) -> Tensor:
    return network.get_output_embeddings()(network.gpt_neox.final_layer_norm(x))


def _bert_logits(network: Network, x: Tensor) -> Tensor:
    return network.cls(x)


def _distilbert_logits(network: Network, x: Tensor) -> Tensor:
    x = network.activation(network.vocab_transform(x))
    return network.vocab_projector(network.vocab_layer_norm(x))


def _roberta_logits(network: Network, x: Tensor) -> Tensor:
    return network.lm_head(x)


def _t5_logits(network: Network, x: Tensor) -> Tensor:
    scale = network.config.d_model**-0.5 if network.config.scale_decoder_outputs else 1
    return network.lm_head(network.decoder.final_layer_norm(x) * scale)


def _bart_logits(network: Network, x: Tensor) -> Tensor:
    return network.lm_head(x) + network.final_logits_bias[0]


BERT_POSITIONS = "embeddings.position_embeddings"
ARCHITECTURES = {  # By the `model_type` in config.json.
    "gpt2": Architecture("decoder", "GPT2LMHeadModel", _gpt2_logits, positions="wpe"),
    "gpt_neox": Architecture("decoder", "GPTNeoXForCausalLM", _neox_logits),
    "llama": Architecture("decoder", "LlamaForCausalLM", _llama_logits),
    "qwen2": Architecture("decoder", "Qwen2ForCausalLM", _llama_logits),
    "qwen3": Architecture("decoder", "Qwen3ForCausalLM", _llama_logits),
    "gemma": Architecture("decoder", "GemmaForCausalLM", _llama_logits),
    "gemma2": Architecture("decoder", "Gemma2ForCausalLM", _gemma2_logits),
    "gemma3_text": Architecture("decoder", "Gemma3ForCausalLM", _gemma2_logits),
    "bert": Architecture("encoder", "BertForMaskedLM", _bert_logits, BERT_POSITIONS),
    "distilbert": Architecture(
        "encoder", "DistilBertForMaskedLM", _distilbert_logits, BERT_POSITIONS
    ),
    "roberta": Architecture("encoder", "RobertaForMaskedLM", _roberta_logits, BERT_POSITIONS),
    "xlm-roberta": Architecture(
        "encoder", "XLMRobertaForMaskedLM", _roberta_logits, BERT_POSITIONS
    ),
    "t5": Architecture("translator", "T5ForConditionalGeneration", _t5_logits),
    "bart": Architecture("translator", "BartForConditionalGeneration", _bart_logits),
    "marian": Architecture("translator", "MarianMTModel", _bart_logits),
}


def read_config(folder: Path) -> Config:
    """The configuration of a text model with attention. Any other is refused, with the reason.

    This needs only config.json, so it can be asked before any weights are downloaded.
    """
    try:
        kind = transformers.PreTrainedConfig.get_config_dict(folder)[0].get("model_type")
        is_known = kind in transformers.CONFIG_MAPPING
        if is_known:
            config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
    except Exception as error:  # Each architecture checks its fields in its own way.
        raise InputError(f"Its config.json cannot be read: {error}") from error
    if kind is None:
        raise InputError("It has no config.json that names a model_type.")
    if not is_known:
        raise InputError(
            f"Its type, {kind}, is not one that transformers knows, and code that comes with a "
            "model is never run."
        )
    base = transformers.MODEL_MAPPING.get(type(config), None)
    if kind not in TEXT_MODELS or getattr(base, "main_input_name", "") != "input_ids":
        raise InputError(f"Its type, {kind}, is not a model of text alone.")
    if not getattr(config.get_text_config(), "num_attention_heads", None):
        raise InputError(f"Its type, {kind}, has no attention heads to show.")
    if getattr(config, "quantization_config", None):
        raise InputError("Its weights are quantised, and only the original model can be opened.")
    _refuse_ignored_settings(config)
    return config


def _refuse_ignored_settings(config: Config) -> None:
    """transformers takes any setting without a word, whether or not its code looks at it."""
    is_supported = config.model_type in ARCHITECTURES
    positions = getattr(config, "position_embedding_type", None) or "absolute"
    is_ignored = not hasattr(type(config), "position_embedding_type")
    if is_ignored and positions != "absolute" and (is_supported or "relative_key" in positions):
        raise InputError(f"Its positions are {positions}, which transformers does not run.")
    own_code = getattr(config, "auto_map", None) or {}
    if is_supported and any(name.startswith("AutoModel") for name in own_code):
        raise InputError(
            f"It is a {config.model_type} that its makers changed with code of their own, and "
            "code that comes with a model is never run."
        )
