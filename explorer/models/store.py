"""Model folders: float16 safetensors weights, the tokenizer's merges, and the card."""

from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from explorer.cards import Card, find_folder
from explorer.errors import InputError
from explorer.models.config import TransformerConfig
from explorer.models.decoder import Decoder
from explorer.models.transformer import Transformer
from explorer.text.bpe import Tokenizer

KIND = "decoder"
WEIGHTS = "weights.safetensors"
TOKENIZER = "tokenizer.json"


def load_model(name: str | Path) -> Decoder:
    """A bundled model by name ("tiny-gpt"), or a folder that `attention-explorer train` wrote."""
    folder = find_folder(name)
    card = Card.load(folder)
    if card.kind != KIND:
        raise InputError(f"{card.name} holds word vectors. Open it with load_vectors.")
    try:
        network = Transformer(TransformerConfig(**card.config))
        network.load_state_dict(load_file(folder / WEIGHTS))
        return Decoder(network.eval(), Tokenizer.load(folder / TOKENIZER))
    except (OSError, SafetensorError, RuntimeError, ValueError, LookupError, TypeError) as error:
        raise InputError(
            f"The model in {folder} is damaged ({error}). Copy the folder again, or train it anew."
        ) from error


def save_weights(network: Transformer, path: Path) -> None:
    save_file({name: tensor.half() for name, tensor in network.state_dict().items()}, path)


def save_model(model: Decoder, card: Card, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    save_weights(model.network, folder / WEIGHTS)
    model.tokenizer.save(folder / TOKENIZER)
    card.save(folder)
