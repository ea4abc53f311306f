"""Model folders: float16 safetensors weights, the tokenizers' merges, and the card."""

from collections import deque
from os import PathLike
from pathlib import Path
from typing import cast

from safetensors.torch import load_file, save_file
from torch import nn

from explorer.cards import TOKENIZER, WEIGHTS, Card, find_folder
from explorer.counts.ngram_model import NgramModel
from explorer.errors import InputError
from explorer.models import decoder_files, word_models
from explorer.models.bahdanau import Bahdanau, BahdanauConfig
from explorer.models.config import TransformerConfig
from explorer.models.encoder import Encoder
from explorer.models.encoder_decoder import EncoderDecoder, EncoderDecoderConfig
from explorer.models.feedforward import Feedforward, FeedforwardConfig
from explorer.models.hub import files
from explorer.models.interface import Model
from explorer.models.long.config import LongConfig
from explorer.models.long.decoder import LongDecoder
from explorer.models.long.network import build
from explorer.models.stack_model import StackModel
from explorer.models.toy_attention import ToyAttention, ToyNetwork
from explorer.models.transformer import Transformer
from explorer.models.translator import Translator
from explorer.text.bpe import Tokenizer

SOURCE_TOKENIZER = "source_tokenizer.json"
KINDS = (
    "decoder",
    "encoder",
    "encoder-decoder",
    "gru-translator",
    "long-decoder",
    "feedforward",
    "ngram",
    "toy-attention",
)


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
    folder = find_folder(name)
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
        model = _build(card, folder)
        model.network.eval().load_state_dict(load_file(folder / WEIGHTS))
    except decoder_files.DAMAGE as error:
        raise InputError(
            f"The model in {folder} is damaged ({error}). Copy the folder again, or train it anew."
        ) from error
    return model


def _load_open(name: str) -> Model:
    deque(files.fetch(name), maxlen=0)
    from explorer.models.hub.adapter import load

    return load(cast(Path, files.find(name)))


def _build(
    card: Card, folder: Path
) -> StackModel | Translator | word_models.NeuralWords | ToyAttention:
    if card.kind == "toy-attention":
        toy = ToyNetwork(TransformerConfig(**card.config))
        return ToyAttention(toy, word_models.load_words(folder))
    if card.kind == "feedforward":
        network = Feedforward(FeedforwardConfig(**card.config))
        return word_models.NeuralWords(network, word_models.load_words(folder))
    tokenizer = Tokenizer.load(folder / TOKENIZER)
    if card.kind == "long-decoder":
        return LongDecoder(build(LongConfig(**card.config)), tokenizer)
    if card.kind == "encoder":
        return Encoder(Transformer(TransformerConfig(**card.config)), tokenizer)
    source = Tokenizer.load(folder / SOURCE_TOKENIZER)
    if card.kind == "encoder-decoder":
        return Translator(EncoderDecoder(EncoderDecoderConfig(**card.config)), source, tokenizer)
    return Translator(Bahdanau(BahdanauConfig(**card.config)), source, tokenizer)


def round_weights(network: nn.Module) -> None:
    """Round to float16 in place, so that what is scored next is what will be saved."""
    network.load_state_dict({name: tensor.half() for name, tensor in network.state_dict().items()})


def save_weights(network: nn.Module, path: Path) -> None:
    save_file({name: tensor.half() for name, tensor in network.state_dict().items()}, path)


def save_model(model: StackModel | Translator, card: Card, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    save_weights(model.network, folder / WEIGHTS)
    if isinstance(model, Translator):
        model.source.save(folder / SOURCE_TOKENIZER)
        model.target.save(folder / TOKENIZER)
    else:
        model.tokenizer.save(folder / TOKENIZER)
    card.save(folder)
