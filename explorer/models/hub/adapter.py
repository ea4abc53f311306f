"""GPT-2, Llama, BERT, DistilBERT and T5 from transformers, as models of this project."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from jaxtyping import Float
from tokenizers import Tokenizer
from torch import Tensor

from explorer.attention.trace import Trace
from explorer.errors import InputError
from explorer.models.changes import UNCHANGED, Changes
from explorer.models.generation import Generating
from explorer.models.hub import recorder
from explorer.models.hub.tokens import Tokens
from explorer.models.interface import BLANK, Model
from explorer.models.recording import stack

LONGEST = 512
POSITIONS = r"\.(wpe|position_embeddings)\.weight$"
T5_TASK = "translate English to French:"

Network = Any  # transformers' classes reach their parts by names that no base class declares.


class HubModel(Model):
    def __init__(self, network: Network, tokens: Tokens, architecture: "Architecture") -> None:
        self.network, self.tokens, self.architecture = network, tokens, architecture
        context = min(getattr(network.config, "max_position_embeddings", LONGEST), LONGEST)
        self.window = context - len(self.frame([]))
        self.specials = set(tokens.specials.values())

    def encode(self, text: str) -> list[int]:
        return self.tokens.encode(text)

    def frame(self, ids: Sequence[int], second: Sequence[int] = ()) -> list[int]:
        return list(ids)

    def labels(self, ids: Sequence[int]) -> list[str]:
        return self.tokens.labels(ids)

    def logits(self, stream: Float[Tensor, "... d_model"]) -> Float[Tensor, "... vocab"]:
        return self.architecture.logits(self.network, stream)

    @torch.no_grad()
    def trace_ids(self, ids: Sequence[int], *, changes: Changes = UNCHANGED) -> Trace:
        _refuse_deep(changes)
        inputs = self._inputs(ids)
        if changes.positions_off:  # Every token then gets the same position.
            inputs["position_ids"] = torch.zeros(1, len(ids), dtype=torch.long)
        with recorder.record(changes, range(self.network.config.num_hidden_layers)) as calls:
            stream = self.network.base_model(**inputs, output_hidden_states=True).hidden_states
        tokens = self.tokens.labels(ids)
        attention = recorder.attention_map(calls, tokens, tokens)
        return Trace({"self": attention}, list(ids), stack(stream), tokens)

    def learned_positions(self) -> np.ndarray | None:
        tables = (p for name, p in self.network.named_parameters() if re.search(POSITIONS, name))
        return next((table.detach().numpy() for table in tables), None)

    def _inputs(self, ids: Sequence[int]) -> dict[str, Tensor]:
        return {"input_ids": torch.tensor([ids])}


class HubDecoder(HubModel, Generating):
    def __init__(self, network: Network, tokens: Tokens, architecture: "Architecture") -> None:
        super().__init__(network, tokens, architecture)
        self.end_id = network.config.eos_token_id

    def read_on(self, ids: list[int], carried: object) -> tuple[Tensor, object]:
        inputs = torch.tensor([ids])
        result = self.network(inputs, cache=carried, use_cache=True, logits_to_keep=1)
        return result.logits[0, -1], result.past_key_values

    def spell(self, ids: Iterable[int]) -> str:
        return self.tokens.tokenizer.decode(list(ids))


class HubEncoder(HubModel):
    family = "encoder"

    def encode(self, text: str) -> list[int]:
        return self.tokens.encode(re.sub(BLANK, " [MASK]", text))

    def frame(self, ids: Sequence[int], second: Sequence[int] = ()) -> list[int]:
        opening, separator = self.tokens.encode("[CLS] [SEP]")
        return [opening, *ids, separator, *([*second, separator] if second else [])]

    def _inputs(self, ids: Sequence[int]) -> dict[str, Tensor]:
        inputs = super()._inputs(ids)
        if hasattr(self.network.config, "type_vocab_size"):  # BERT is told which text is which.
            ends = (inputs["input_ids"] == self.frame([])[1]).long()
            inputs["token_type_ids"] = (ends.cumsum(dim=1) - ends).clamp(max=1)
        return inputs


class HubTranslator(HubModel):
    family = "translator"

    def frame(self, ids: Sequence[int], second: Sequence[int] = ()) -> list[int]:
        return [*self.encode(T5_TASK), *ids, self.network.config.eos_token_id]

    def translate(self, text: str) -> str:
        return self.tokens.tokenizer.decode(self.trace(text).token_ids).strip()

    @torch.no_grad()
    def decode(self, ids: Sequence[int]) -> list[int]:
        """Greedy decoding. The result opens with the decoder's start token."""
        config, cache = self.network.config, None
        encoded = self.network.encoder(torch.tensor([ids]))
        target = [config.pad_token_id]
        while len(target) < min(2 * len(ids), LONGEST):
            result = self.network(
                encoder_outputs=encoded,
                decoder_input_ids=torch.tensor([target[-1:]]),
                cache=cache,
                use_cache=True,
            )
            if (token := int(result.logits[0, -1].argmax())) == config.eos_token_id:
                break
            target.append(token)
            cache = result.past_key_values
        return target

    @torch.no_grad()
    def trace_ids(self, ids: Sequence[int], *, changes: Changes = UNCHANGED) -> Trace:
        _refuse_deep(changes)
        target, depth = self.decode(ids), self.network.config.num_layers
        # After the encoder's layers, each of the decoder's attends to itself and then across.
        with recorder.record(changes, range(depth, 10**6, 2)) as calls:
            stream = self.network(
                torch.tensor([ids]),
                decoder_input_ids=torch.tensor([target]),
                output_hidden_states=True,
            ).decoder_hidden_states
        source, tokens = self.tokens.labels(ids), self.tokens.labels(target)
        maps = {
            "encoder": recorder.attention_map(calls[:depth], source, source),
            "decoder": recorder.attention_map(calls[depth::2], tokens, tokens),
            "cross": recorder.attention_map(calls[depth + 1 :: 2], tokens, source),
        }
        return Trace(maps, target, stack(stream), tokens)


def _refuse_deep(changes: Changes) -> None:
    if changes.residual_off is not None:
        raise InputError("Residual connections can be switched off in the bundled models only.")


def _distilbert_logits(network: Network, x: Tensor) -> Tensor:
    x = network.activation(network.vocab_transform(x))
    return network.vocab_projector(network.vocab_layer_norm(x))


def _t5_logits(network: Network, x: Tensor) -> Tensor:
    scale = network.config.d_model**-0.5 if network.config.scale_decoder_outputs else 1
    return network.lm_head(network.decoder.final_layer_norm(x) * scale)


@dataclass(frozen=True)
class Architecture:
    model: type[HubModel]
    network: str  # transformers' class.
    logits: Callable[[Network, Tensor], Tensor]  # From the residual stream, before any last norm.


ARCHITECTURES = {
    "gpt2": Architecture(
        HubDecoder, "GPT2LMHeadModel", lambda n, x: n.lm_head(n.transformer.ln_f(x))
    ),
    "llama": Architecture(HubDecoder, "LlamaForCausalLM", lambda n, x: n.lm_head(n.model.norm(x))),
    "bert": Architecture(HubEncoder, "BertForMaskedLM", lambda n, x: n.cls(x)),
    "distilbert": Architecture(HubEncoder, "DistilBertForMaskedLM", _distilbert_logits),
    "t5": Architecture(HubTranslator, "T5ForConditionalGeneration", _t5_logits),
}


def load(folder: Path) -> HubModel:
    """From safetensors only, and running no code that came with the model."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        kind = transformers.PreTrainedConfig.get_config_dict(folder)[0].get("model_type")
        if kind not in ARCHITECTURES:
            raise ValueError(f"its type is {kind}, not one of {', '.join(ARCHITECTURES)}")
        architecture = ARCHITECTURES[kind]
        network = getattr(transformers, architecture.network).from_pretrained(
            folder,
            attn_implementation=recorder.NAME,
            use_safetensors=True,
            local_files_only=True,
            dtype=torch.float32,
        )
        tokens = Tokens(Tokenizer.from_file(str(folder / "tokenizer.json")))
    except Exception as error:  # tokenizers raises no narrower type.
        raise InputError(
            f"The model cannot be opened: {error}. It needs config.json, tokenizer.json and "
            "safetensors weights."
        ) from error
    for part in network.modules():
        if hasattr(part, "config"):  # Or the last stage of the stream would come back normalised.
            part.config.tie_last_hidden_states = False
    return architecture.model(network.eval(), tokens, architecture)
