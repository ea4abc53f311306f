"""Model folders: float16 safetensors weights, the tokenizers' merges, and the card."""

from collections import deque
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any, cast

from explorer.cards import TOKENIZER, WEIGHTS, Card, find_folder
from explorer.counts.ngram_model import NgramModel
from explorer.errors import InputError
from explorer.models import decoder_files, word_models
from explorer.models.bahdanau import BahdanauConfig, bahdanau_blueprint
from explorer.models.config import TransformerConfig
from explorer.models.encoder import Encoder
from explorer.models.encoder_decoder import EncoderDecoderConfig, encoder_decoder_blueprint
from explorer.models.feedforward import FeedforwardConfig, feedforward_blueprint
from explorer.models.hub import files
from explorer.models.interface import Model
from explorer.models.long.config import LongConfig
from explorer.models.long.decoder import LongDecoder
from explorer.models.long.network import long_blueprint
from explorer.models.stack_model import Tokenizing
from explorer.models.toy_attention import ToyAttention, toy_blueprint
from explorer.models.transformer import transformer_blueprint
from explorer.models.translator import GruTranslator, TransformerTranslator, Translator
from explorer.models.weight_files import pack_weights, unpack_weights
from explorer.models.weights import Weights
from explorer.text.bpe import Tokenizer

SOURCE_TOKENIZER = "source_tokenizer.json"
# By the kind of card: the class of its config, and the blueprint of its weights.
NETWORKS: dict[str, tuple[type, Callable[[Any], Weights]]] = {
    "encoder": (TransformerConfig, transformer_blueprint),
    "encoder-decoder": (EncoderDecoderConfig, encoder_decoder_blueprint),
    "gru-translator": (BahdanauConfig, bahdanau_blueprint),
    "long-decoder": (LongConfig, long_blueprint),
    "feedforward": (FeedforwardConfig, feedforward_blueprint),
    "toy-attention": (TransformerConfig, toy_blueprint),
}
KINDS = ("decoder", *NETWORKS, "ngram")


def load_model(name: str | Path) -> Model:
    """A bundled model by name ("tiny-gpt"), a model's folder, the zip of a decoder that /lab
    offers, or "hf:" and the name or folder of a Hugging Face model.
    """
    if not isinstance(name, str | PathLike):
        raise InputError("Give the model's name, or the path of its folder or zip.")
    if isinstance(name, str) and name.startswith(files.PREFIX):
        return _load_open(name.removeprefix(files.PREFIX))
    if Path(name).suffix.lower() == ".zip" and Path(name).is_file():
        return decoder_files.load_zip(Path(name))
    others = f"the path of a model's folder, or '{files.PREFIX}{name}' if it is Hugging Face's"
    folder = find_folder(name, KINDS, or_give=others)
    card = Card.load(folder)
    if card.kind == "vectors":
        raise InputError(f"{card.name} holds word vectors. Open it with load_vectors.")
    if card.kind == "study":
        raise InputError(f"{card.name} holds measurements, not a model. Read its card.json.")
    if card.kind not in KINDS:
        raise InputError(
            f"The card in {folder} is of a kind that this release does not know, {card.kind!r}. "
            f"It opens {', '.join(KINDS)}."
        )
    try:
        if card.kind == "ngram":
            counts = word_models.load_counts(folder, card.config["order"])
            return word_models.CountedWords(NgramModel(counts, discount=card.config["discount"]))
        if card.kind == "decoder":
            tokenizer, weights = ((folder / file).read_bytes() for file in (TOKENIZER, WEIGHTS))
            return decoder_files.build_decoder(card, tokenizer, weights)
        return _build(card, folder)
    except decoder_files.DAMAGE as error:
        raise InputError(
            f"The model in {folder} is damaged ({error}). Copy the folder again, or train it anew."
        ) from error


def _load_open(name: str) -> Model:
    deque(files.fetch(name), maxlen=0)
    from explorer.models.hub.adapter import load

    return load(cast(Path, files.find(name)))


def _build(card: Card, folder: Path) -> Model:
    config_class, blueprint = NETWORKS[card.kind]
    config = config_class(**card.config)
    weights = unpack_weights((folder / WEIGHTS).read_bytes(), blueprint(config))
    if card.kind == "toy-attention":
        return ToyAttention(config, weights, word_models.load_words(folder))
    if card.kind == "feedforward":
        return word_models.NeuralWords(config, weights, word_models.load_words(folder))
    tokenizer = Tokenizer.load(folder / TOKENIZER)
    if card.kind == "long-decoder":
        return LongDecoder(config, weights, tokenizer)
    if card.kind == "encoder":
        return Encoder(config, weights, tokenizer)
    translator = TransformerTranslator if card.kind == "encoder-decoder" else GruTranslator
    return translator(config, weights, Tokenizer.load(folder / SOURCE_TOKENIZER), tokenizer)


def save_weights(weights: Weights, path: Path) -> None:
    path.write_bytes(pack_weights(weights))


def save_model(model: Tokenizing | Translator, card: Card, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    save_weights(model.weights, folder / WEIGHTS)
    if isinstance(model, Translator):
        model.source.save(folder / SOURCE_TOKENIZER)
        model.target.save(folder / TOKENIZER)
    else:
        model.tokenizer.save(folder / TOKENIZER)
    card.save(folder)
