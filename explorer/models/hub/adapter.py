"""Opening a Hugging Face folder as a model of this project, and finding out what it lacks.

Only safetensors weights are read, and no code that came with the model is run.
"""

import re
from pathlib import Path

import torch
import transformers

from explorer import cache
from explorer.errors import InputError
from explorer.models.hub import files, recorder
from explorer.models.hub.architectures import ARCHITECTURES, Config, Network, read_config
from explorer.models.hub.base import OpenModel
from explorer.models.hub.families import FAMILIES
from explorer.models.hub.tokens import Tokens
from explorer.models.hub.weights_only import WeightsOnly

__all__ = ["ARCHITECTURES", "load", "load_for_jobs"]

OTHER_TASKS = r"For(SequenceClassification|TokenClassification|QuestionAnswering|MultipleChoice)"
STILL_SHOWN = "Its attention is real, and the page “Attention heads” shows it."

_kept_for_jobs = cache.Cache(1, size_of=lambda _: 1)


def load(folder: Path) -> OpenModel:
    transformers.logging.set_verbosity_error()  # What it would warn of is checked below.
    transformers.logging.disable_progress_bar()
    try:
        config = read_config(folder)
        if missing := files.what_is_missing(folder):
            raise InputError(missing)
        return _open(folder, config, Tokens.load(folder))
    except InputError as error:
        raise InputError(f"The model cannot be opened. {error}") from error
    except Exception as error:  # tokenizers and safetensors raise no narrower type.
        reason = str(error).replace(str(folder), folder.name)
        raise InputError(f"The model cannot be opened, and may be damaged: {reason}") from error


def load_for_jobs(folder: Path) -> OpenModel:
    """A worker keeps the model that it used last."""

    def make_room_and_load() -> OpenModel:
        _kept_for_jobs.make_room(1)
        return load(folder)

    return _kept_for_jobs.compute(folder, make_room_and_load)


def _open(folder: Path, config: Config, tokens: Tokens) -> OpenModel:
    architecture = ARCHITECTURES.get(config.model_type)
    is_bert_as_decoder = architecture and architecture.family == "encoder" and _is_causal(config)
    if architecture is None or is_bert_as_decoder:
        reason = (
            f"Of this model's architecture, {config.model_type}, the app can read only attention "
            "weights, and not its vectors or its guesses."
        )
        return _open_weights_only(folder, config, tokens, reason)

    network, made_up = _load_network(getattr(transformers, architecture.network), folder)
    no_predictions = _why_no_predictions(config, made_up)
    if no_predictions and architecture.family == "translator":  # It cannot write its output.
        return _open_weights_only(folder, config, tokens, no_predictions)
    _refuse_made_up([name for name in made_up if name.startswith(network.base_model_prefix + ".")])
    for part in network.modules():
        if hasattr(part, "config"):  # Or the last stage of the stream would come back normalised.
            part.config.tie_last_hidden_states = False
    model = FAMILIES[architecture.family](network, tokens, architecture)
    if no_predictions:
        model.lacks = {"predictions": f"{no_predictions} {STILL_SHOWN}"}
    return model


def _open_weights_only(folder: Path, config: Config, tokens: Tokens, reason: str) -> WeightsOnly:
    network, made_up = _load_network(transformers.AutoModel, folder, attention="eager")
    # A pooler reads the last layer, and a decoder reads the encoder: neither is used here.
    _refuse_made_up([name for name in made_up if not name.startswith(("pooler.", "decoder."))])
    if hasattr(network, "encoder") and hasattr(network, "decoder"):
        network = network.encoder
        reason += " Only its encoder is run."
    return WeightsOnly(network, tokens, f"{reason} {STILL_SHOWN}")


def _load_network(
    kind: Network, folder: Path, attention: str = recorder.NAME
) -> tuple[Network, list[str]]:
    """The network, and the weights that its files lack. transformers makes those up at random."""
    network, report = kind.from_pretrained(
        folder,
        attn_implementation=attention,
        use_safetensors=True,
        local_files_only=True,
        trust_remote_code=False,
        dtype=torch.float32,
        output_loading_info=True,
    )
    return network.eval(), sorted(report["missing_keys"])


def _is_causal(config: Config) -> bool:
    return getattr(config, "is_decoder", False)


def _why_no_predictions(config: Config, made_up: list[str]) -> str:
    if made_up and config.is_encoder_decoder:
        return "This model's files lack some or all of its decoder, so its output would be random."
    if made_up:
        return (
            "This model's files have no prediction head, the last part, which turns a vector into "
            "guesses at a word. Any guesses would be random, so none are shown."
        )
    # Where the head shares its weights with the token table, nothing is missing from the files.
    if re.search(OTHER_TASKS, " ".join(config.architectures or [])):
        return (
            "This model was last trained to label texts, and not to guess words, so no "
            "guesses are shown."
        )
    return ""


def _refuse_made_up(names: list[str]) -> None:
    if names:
        raise InputError(
            f"Its files lack {len(names)} of its tensors, such as {names[0]}, so its attention "
            "would be random. Download or copy it again."
        )
