"""Opening a Hugging Face folder as a model of this project, and finding out what it lacks.

Only safetensors weights are read, and no code that came with the model is run.
"""

import re
from pathlib import Path

import transformers

from explorer import cache
from explorer.models.hub import files, recorder
from explorer.models.hub.architectures import ARCHITECTURES, Config, read_config
from explorer.models.hub.base import OpenModel
from explorer.models.hub.families import FAMILIES
from explorer.models.hub.tokens import Tokens
from explorer.models.hub.weights import Loaded, load_network, opening
from explorer.models.hub.weights_only import WeightsOnly

__all__ = ["ARCHITECTURES", "load", "load_for_jobs"]

OTHER_TASKS = r"For(SequenceClassification|TokenClassification|QuestionAnswering|MultipleChoice)"
GUESSES_WORDS = r"LMHead|CausalLM|MaskedLM|PreTraining|Generation|MarianMT|DoubleHeads"
STILL_SHOWN = "Its attention is real, and the page “Attention heads” shows it."

_kept_for_jobs = cache.Cache(1, size_of=lambda _: 1)


def load(folder: Path) -> OpenModel:
    with opening(folder, "The model cannot be opened"):
        return _open(folder, read_config(folder), Tokens.load(folder))


def load_for_jobs(folder: Path) -> OpenModel:
    """A worker keeps the model that it used last."""

    def make_room_and_load() -> OpenModel:
        _kept_for_jobs.make_room(1)
        return load(folder)

    return _kept_for_jobs.compute(folder, make_room_and_load)


def _open(folder: Path, config: Config, tokens: Tokens) -> OpenModel:
    architecture = ARCHITECTURES.get(config.model_type)
    if architecture is None or _has_unusual_mask(config, architecture.family):
        kind = config.model_type + (" with an unusual mask" if architecture else "")
        reason = (
            f"Of this model's architecture, {kind}, the app can read only attention "
            "weights, and not its vectors or its guesses."
        )
        return _open_weights_only(folder, config, tokens, reason)

    kind = getattr(transformers, architecture.network)
    loaded = load_network(kind, folder, attn_implementation=recorder.NAME)
    no_predictions = _why_no_predictions(folder, config, loaded)
    if no_predictions and architecture.family == "translator":  # It cannot write its output.
        return _open_weights_only(folder, config, tokens, no_predictions)
    loaded.require_body()
    model = FAMILIES[architecture.family](loaded.network, tokens, architecture)
    if not model.runs_as_expected():
        reason = (
            f"With transformers {transformers.__version__}, the app can read only this model's "
            "attention weights. Another release of transformers may show the rest."
        )
        return _open_weights_only(folder, config, tokens, reason)
    if no_predictions:
        model.lacks = {"predictions": f"{no_predictions} {STILL_SHOWN}"}
    return model


def _open_weights_only(folder: Path, config: Config, tokens: Tokens, reason: str) -> WeightsOnly:
    loaded = load_network(transformers.AutoModel, folder, attn_implementation="eager")
    # A pooler reads the last layer, and a decoder reads the encoder.
    loaded.require_body(but_for=("pooler.", "decoder."))
    network = loaded.network
    if _looks_both_ways(config):  # Or eager attention would keep the causal mask in Gemma 1 and 2.
        network.config.is_causal = False
    if hasattr(network, "encoder") and hasattr(network, "decoder"):
        network = network.encoder
        reason += " Only its encoder is run."
    return WeightsOnly(network, tokens, f"{reason} {STILL_SHOWN}")


def _has_unusual_mask(config: Config, family: str) -> bool:
    """An encoder that was made into a decoder, or the other way round."""
    if family == "encoder":
        return getattr(config, "is_decoder", False)
    return _looks_both_ways(config)


def _looks_both_ways(config: Config) -> bool:
    is_asked_to = getattr(config, "use_bidirectional_attention", None) in (True, "all")
    return is_asked_to or getattr(config, "is_causal", None) is False


def _why_no_predictions(folder: Path, config: Config, loaded: Loaded) -> str:
    """A head may share its weights with the token table. Then none is missing from the files."""
    saved_as = " ".join(config.architectures or [])
    if re.search(OTHER_TASKS, saved_as):
        return (
            "This model was last trained to label texts, and not to guess words, so no "
            "guesses are shown."
        )
    if loaded.missing and config.is_encoder_decoder:
        return "This model's files lack some or all of its decoder, so its output would be random."
    if loaded.missing or (saved_as and not re.search(GUESSES_WORDS, saved_as)):
        return (
            "This model's files have no prediction head, the last part, which turns a vector into "
            "guesses at a word. Any guesses would be meaningless, so none are shown."
        )
    if (folder / files.MODULES).exists():
        return "This model was last trained to give a text one vector, so no guesses are shown."
    if loaded.unused:
        return (
            f"This model's files hold tensors that the app would not use, such as "
            f"{loaded.unused[0]}. Its guesses might depend on them, so none are shown."
        )
    return ""
