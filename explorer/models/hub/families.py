"""Decoders, encoders and translators from transformers, with all that happens inside them."""

import inspect
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from transformers import DynamicCache

from explorer.attention.trace import Trace
from explorer.errors import InputError
from explorer.models.changes import UNCHANGED, Changes
from explorer.models.chatting import ChatMessage, Chatting, Prompt
from explorer.models.hub import recorder, templates
from explorer.models.hub.architectures import Architecture, Network
from explorer.models.hub.base import LONGEST, OpenModel
from explorer.models.hub.open_tap import OpenTap, readout_of
from explorer.models.hub.tokens import Tokens
from explorer.models.hub.wiring import OPEN_MODELS
from explorer.models.interface import Logits, Vectors
from explorer.models.multi_head import KeyValues
from explorer.models.parts import Readout
from explorer.models.wiretap import Batch, Wiretap
from explorer.text.token_marks import as_one_text


class HubModel(OpenModel):
    def __init__(self, network: Network, tokens: Tokens, architecture: Architecture) -> None:
        self.architecture = architecture
        super().__init__(network, tokens)
        for layer in network.get_submodule(OPEN_MODELS[network.config.model_type].layers):
            layer.register_forward_hook(recorder.keep_stream)
        # transformers has renamed this argument, and ignores a name that it does not know.
        arguments = inspect.signature(network.forward).parameters
        self._cache_name = "cache" if "cache" in arguments else "past_key_values"

    @torch.no_grad()
    def runs_as_expected(self) -> bool:
        """The installed transformers may be older or newer than this code, so one pass is tried.

        It must use our attention, hide later tokens from a decoder, and end in our own logits.
        """
        with recorder.record(UNCHANGED, range(0)) as recording:
            theirs = self.network(**self.batch_inputs([[0, 0]])).logits
        if not recording.calls:
            return False
        looks_ahead = recording.calls[0].mask.isfinite().all()
        ours = self.architecture.logits(self.network, recording.stream[-1])
        is_same = torch.allclose(ours, theirs, atol=1e-3, equal_nan=True)
        return is_same and bool(looks_ahead) != (self.family == "decoder")

    @torch.no_grad()
    def logits(self, stream: Vectors) -> Logits:
        self.require("predictions")
        return self.architecture.logits(self.network, torch.from_numpy(stream)).numpy()

    def readout(self) -> Readout:
        self.require("predictions")
        return readout_of(self.network)

    def wiretap(self) -> Wiretap:
        self.require("predictions")
        return OpenTap(self.network, self.batch_inputs)

    def batch_inputs(self, batch: Batch) -> dict[str, Tensor]:
        rows = [self.inputs(ids) for ids in batch]
        return {name: torch.cat([row[name] for row in rows]) for name in rows[0]}

    @torch.no_grad()
    def trace_ids(self, ids: Sequence[int], *, changes: Changes = UNCHANGED) -> Trace:
        _refuse_deep(changes)
        inputs = self.inputs(ids)
        if changes.positions_off:  # Every token then gets the same position.
            inputs["position_ids"] = torch.full((1, len(ids)), self.first_position)
        with recorder.record(changes, range(self.network.config.num_hidden_layers)) as recording:
            self.network.base_model(**inputs)
        tokens = self.tokens.labels(ids)
        attention = recorder.attention_map(recording.calls, tokens, tokens)
        return Trace({"self": attention}, list(ids), recorder.stack(recording.stream), tokens)

    def learned_positions(self) -> np.ndarray | None:
        if not self.architecture.positions:
            return None
        table = self.network.base_model.get_submodule(self.architecture.positions).weight
        return table[self.first_position :].detach().numpy()

    @property
    def end_ids(self) -> list[int]:
        """A model may have several tokens that end its text, such as one for the end of a turn."""
        given = self.network.generation_config.eos_token_id
        if given is None:
            given = self.network.config.eos_token_id
        return [] if given is None else np.atleast_1d(given).tolist()


class HubDecoder(HubModel, Chatting):
    def __init__(self, network: Network, tokens: Tokens, architecture: Architecture) -> None:
        super().__init__(network, tokens, architecture)
        self.end_id = next(iter(self.end_ids), 0)

    def ends_text(self, token: int) -> bool:
        return token in self.end_ids

    def opened(self, ids: Sequence[int]) -> list[int]:
        return [*self.tokens.alone.opening, *ids]

    @torch.no_grad()
    def read_on(self, ids: list[int], carried: object) -> tuple[Logits, object]:
        self.require("predictions")
        inputs = torch.tensor([ids])
        cache = {self._cache_name: carried}
        result = self.network(inputs, **cache, use_cache=True, logits_to_keep=1)
        return result.logits[0, -1].numpy(), result.past_key_values

    def keys_and_values(self, carried: DynamicCache) -> list[KeyValues]:
        return [KeyValues(keys[0].numpy(), values[0].numpy()) for keys, values, *_ in carried]

    def spell(self, ids: Iterable[int]) -> str:
        ids = list(ids)
        text = self.tokens.decode(ids)
        # SentencePiece drops a space that opens a text, and a continuation needs it.
        has_lost_space = "".join(self.labels(ids[:1])).startswith(" ") and not text.startswith(" ")
        return f" {text}" if has_lost_space else text

    def spell_reply(self, ids: Iterable[int]) -> str:
        return self.tokens.decode(ids)

    def write_out(self, messages: Sequence[ChatMessage], *, template: bool = True) -> Prompt:
        write = templates.with_template if template else templates.without_template
        prompt = write(self.tokens, messages)
        self.check_known(prompt.ids)
        return prompt

    @property
    def shared_heads(self) -> int:
        config = self.network.config
        return getattr(config, "num_key_value_heads", None) or config.num_attention_heads


class HubEncoder(HubModel):
    family = "encoder"


class HubTranslator(HubModel):
    family = "translator"
    takes_any_text = True

    def __init__(self, network: Network, tokens: Tokens, architecture: Architecture) -> None:
        super().__init__(network, tokens, architecture)
        listed = getattr(network.config, "task_specific_params", None) or {}
        self._tasks = {name: each.get("prefix", "").strip() for name, each in listed.items()}
        # Flan-T5 copied that list from the first T5, but has a gated MLP, and takes any request.
        is_first_t5 = not getattr(network.config, "is_gated_act", True)
        self.task = self._tasks.get("translation_en_to_fr", "") if is_first_t5 else ""

    def task_for(self, text: str) -> str:
        known = tuple(task.lower() for task in self._tasks.values() if task)
        return "" if text.lstrip().lower().startswith(known) else self.task

    @property
    def opening(self) -> list[int]:
        """What the decoder begins with. BART has a second token that it must always write."""
        settings = self.network.generation_config
        start, forced = settings.decoder_start_token_id, settings.forced_bos_token_id
        if start is None:
            start = self.network.config.pad_token_id
        return [start] if forced is None else [start, forced]

    def batch_inputs(self, batch: Batch) -> dict[str, Tensor]:
        openings = torch.tensor([self.opening] * len(batch))
        return {**super().batch_inputs(batch), "decoder_input_ids": openings}

    def translate(self, text: str, *, task: str | None = None) -> str:
        text = as_one_text(text)
        task = self.task_for(text) if task is None else task
        if task and text.strip():
            text = f"{task} {text}"
        return self.tokens.decode(self.trace(text).token_ids).strip()

    def decode(self, ids: Sequence[int]) -> list[int]:
        """Greedy decoding. The result begins with the decoder's `opening`."""
        most = min(2 * len(ids) + 8, self.context, LONGEST)
        target = self.opening
        for token in self._write(ids):
            if token in self.end_ids or len(target) == most:
                break
            target.append(token)
        return target

    @torch.no_grad()
    def _write(self, ids: Sequence[int]) -> Iterator[int]:
        encoded = self.network.get_encoder()(torch.tensor([ids]))
        never_again = [token for token in self.opening if token not in self.end_ids]
        unread, cache = self.opening, None
        while True:
            result = self.network(
                encoder_outputs=encoded,
                decoder_input_ids=torch.tensor([unread]),
                use_cache=True,
                **{self._cache_name: cache},
            )
            logits = result.logits[0, -1]
            logits[never_again] = -torch.inf
            unread, cache = [int(logits.argmax())], result.past_key_values
            yield unread[0]

    @torch.no_grad()
    def trace_ids(self, ids: Sequence[int], *, changes: Changes = UNCHANGED) -> Trace:
        _refuse_deep(changes)
        if changes.positions_off:
            raise InputError("An open translator's positions cannot be switched off.")
        target, depth = self.decode(ids), self.network.config.num_hidden_layers
        # After the encoder's layers, each of the decoder's attends to itself and then across.
        with recorder.record(changes, range(depth, 10**6, 2)) as recording:
            self.network(torch.tensor([ids]), decoder_input_ids=torch.tensor([target]))
        calls = recording.calls
        source, tokens = self.tokens.labels(ids, of_source=True), self.tokens.labels(target)
        maps = {
            "encoder": recorder.attention_map(calls[:depth], source, source),
            "decoder": recorder.attention_map(calls[depth::2], tokens, tokens),
            "cross": recorder.attention_map(calls[depth + 1 :: 2], tokens, source),
        }
        return Trace(maps, target, recorder.stack(recording.stream), tokens)


def _refuse_deep(changes: Changes) -> None:
    if changes.residual_off is not None:
        raise InputError("Residual connections can be switched off in the bundled models only.")


FAMILIES: dict[str, type[HubModel]] = {
    "decoder": HubDecoder,
    "encoder": HubEncoder,
    "translator": HubTranslator,
}
