"""Opening a decoder from files that anyone may have made. `Decoder.files` is the way back.

A card can ask for a network of any size, so it is checked against the weights before anything
is built. A small file can also ask for a costly pass, which is checked before a page gets it.
A zip is read in memory, and no name inside it is ever used as a path.
"""

import io
import json
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import get_args

from safetensors import SafetensorError

from explorer import cards
from explorer.cards import Card
from explorer.errors import InputError
from explorer.models.config import Positions, TransformerConfig
from explorer.models.decoder import Decoder
from explorer.models.transformer import transformer_blueprint
from explorer.models.weight_files import unpack_weights
from explorer.text.bpe import Tokenizer
from explorer.text.character_bpe import CharacterTokenizer

FILES = (cards.FILE_NAME, cards.TOKENIZER, cards.WEIGHTS)
MOST_BYTES = 20_000_000  # Of a zip, packed or unpacked.
LONGEST_CONTEXT = 8192
MOST_LAYERS = 1000
PASSAGE_TOKENS = 63
MOST_JSON = 1_000_000  # Bytes of a card, a tokenizer or a list of tensors. They swell when read.
MOST_FILES = 1_000
ON_A_PAGE = {
    "layers": (1, 8),
    "heads": (1, 16),
    "context": (32, 256),
    "vocab": (3, 20_000),
    "d_model": (1, 1024),
    "d_mlp": (1, 4096),
}
# In one pass over a full context. tiny-gpt keeps 3 million numbers, and multiplies 400 million.
MOST_NUMBERS = 5_000_000
MOST_PRODUCTS = 1_000_000_000
MOST_SPELLING = 1_000_000  # Bytes in all the tokens together.
# What the libraries raise for a file that is not what its name says.
DAMAGE = (
    *(OSError, EOFError, RuntimeError, ValueError, LookupError, TypeError, AttributeError),
    *(SafetensorError, zipfile.BadZipFile, zlib.error),
)
ADVICE = "Give a zip that was downloaded from the page “Train a transformer”."


def build_decoder(card: Card, tokenizer_file: bytes, weights_file: bytes) -> Decoder:
    """Raises one of `DAMAGE` if the three do not belong together."""
    config = TransformerConfig(**card.config)
    _check_sizes(config)
    if f'"blocks.{config.layers - 1}.'.encode() not in weights_file or config.layers > MOST_LAYERS:
        raise ValueError("it has fewer weights than its card describes")
    weights = unpack_weights(weights_file, transformer_blueprint(config))
    decoder = Decoder(config, weights, _read_tokenizer(tokenizer_file, config.vocab), card)
    if isinstance(decoder.tokenizer, CharacterTokenizer) and not decoder.passage:
        # It may know no English, and its card quotes nothing. So it writes what pages open on.
        passage = decoder.generate("", max_tokens=PASSAGE_TOKENS, temperature=1).strip()
        written = {"example": " ".join(passage.split()[:6])[:40], "passage": passage}
        decoder.card = replace(card, training={**card.training, **written})
    return decoder


def _check_sizes(config: TransformerConfig) -> None:
    sizes = (
        config.vocab,
        config.context,
        config.layers,
        config.heads,
        config.d_model,
        config.d_mlp,
    )
    if not all(type(size) is int and size > 0 for size in sizes):
        raise ValueError("its card's sizes are not whole numbers above 0")
    if config.positions not in get_args(Positions) or not 1 < config.context <= LONGEST_CONTEXT:
        raise ValueError("its card's positions or context are not among those that can be built")
    if config.d_model % config.heads or (config.positions == "rotary" and config.d_head % 2):
        raise ValueError("its width cannot be shared among its heads")


def _read_tokenizer(content: bytes, vocab: int) -> Tokenizer:
    try:
        fields = json.loads(content)
        kind = CharacterTokenizer if "alphabet" in fields else Tokenizer
        tokenizer = kind.from_fields(fields) if len(fields["merges"]) < vocab else None
    except DAMAGE as error:
        raise ValueError(f"its {cards.TOKENIZER} cannot be read") from error
    if tokenizer is not None:
        specials = tokenizer.specials.values()
        if len(tokenizer) == vocab and specials and all(type(each) is str for each in specials):
            return tokenizer
    raise ValueError("its tokenizer belongs to another model")


def load_zip(path: Path) -> Decoder:
    try:
        with path.open("rb") as file:
            return read_zip(path.name, file.read(MOST_BYTES + 1))
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}. Check the path.") from error


def read_zip(name: str, content: bytes, *, for_a_page: bool = False) -> Decoder:
    """The decoder whose folder is in this zip, at any depth."""
    if len(content) > MOST_BYTES:
        raise _too_large(name)
    if not content.startswith(b"PK"):
        raise InputError(f"{name} is not a zip. {ADVICE}")
    if content.count(b"PK\x01\x02") > MOST_FILES:  # Each file's entry in the list begins so.
        raise InputError(f"{name} holds more than {MOST_FILES:,} files. {ADVICE}")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            folder = _find_model(name, archive)
            card = Card.from_json(_unpack(archive, folder[cards.FILE_NAME]), f"The card in {name}")
            if card.kind != "decoder":
                raise InputError(
                    f"{name} holds a model of the kind {str(card.kind)[:40]!r}, and only a "
                    f"decoder opens from a zip. {ADVICE}"
                )
            if missing := [file for file in FILES if file not in folder]:
                raise ValueError(f"it has no {missing[0]}")
            if for_a_page:
                _check_cost(name, TransformerConfig(**card.config))
            weights = _unpack(archive, folder[cards.WEIGHTS])
            if MOST_JSON < int.from_bytes(weights[:8], "little") < len(weights):
                raise _too_long(name, "list of tensors")
            return build_decoder(card, _unpack(archive, folder[cards.TOKENIZER]), weights)
    except InputError:
        raise
    except DAMAGE as error:
        reason = str(error).partition("\n")[0][:120]
        raise InputError(f"{name} is damaged ({reason}). Download it again.") from error


def read_upload(files: Sequence[tuple[str, bytes]]) -> Decoder:
    """A visitor's zip. Pages run it in the server, so it must be small in every direction."""
    if len(files) != 1:
        raise InputError(f"That is {len(files)} files, and a model is one. {ADVICE}")
    ((name, content),) = files
    decoder = read_zip(name, content, for_a_page=True)
    spelling = sum(map(len, [*decoder.tokenizer.pieces, *decoder.specials]))
    _check_range(name, "tokens of {:,} bytes in all", spelling, 1, MOST_SPELLING)
    return decoder


def _check_cost(name: str, config: TransformerConfig) -> None:
    """Sizes that are each within bounds can still be too much together."""
    _check_sizes(config)
    for size, (least, most) in ON_A_PAGE.items():
        _check_range(name, size + " = {:,}", getattr(config, size), least, most)
    width, context, layers = config.d_model, config.context, config.layers
    kept_in_a_layer = config.heads * context + 4 * width + config.d_mlp  # For each token.
    numbers = context * (layers * kept_in_a_layer + config.vocab)
    _check_range(name, "a pass that keeps {:,} numbers", numbers, 1, MOST_NUMBERS)
    products_in_a_layer = width * (2 * context + 4 * width + 2 * config.d_mlp)
    products = context * (layers * products_in_a_layer + width * config.vocab)
    _check_range(name, "a pass of {:,} multiplications", products, 1, MOST_PRODUCTS)


def _check_range(name: str, what: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise InputError(
            f"{name} has {what.format(value)}, and the pages take {least} to {most:,}. "
            "Open it in Python, with load_model."
        )


def _find_model(name: str, archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """Those of `FILES` that lie beside the zip's one card."""
    paths = {
        member: PurePosixPath(member.filename.replace("\\", "/")) for member in archive.infolist()
    }
    folders = [path.parent for path in paths.values() if path.name == cards.FILE_NAME]
    if not folders:
        raise InputError(
            f"{name} is not a model of Attention Explorer's: it has no {cards.FILE_NAME}. {ADVICE}"
        )
    if folders[1:]:
        raise InputError(f"{name} holds {len(folders)} models. Zip the folder of one of them.")
    found = {
        path.name: member
        for member, path in paths.items()
        if path.parent == folders[0] and path.name in FILES
    }
    if sum(member.file_size for member in found.values()) > MOST_BYTES:
        raise _too_large(name)
    for file in (cards.FILE_NAME, cards.TOKENIZER):
        if file in found and found[file].file_size > MOST_JSON:
            raise _too_long(name, file)
    if any(member.flag_bits & 1 for member in found.values()):
        raise InputError(f"{name} is locked with a password. Zip the folder without one.")
    return found


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """No more than the size that it declares. Only the usual two methods can be held to that."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is packed by an unusual method")
    with archive.open(member) as file:
        return file.read(member.file_size)


def _too_large(name: str) -> InputError:
    return InputError(
        f"{name} is too large: a model in a zip may take {MOST_BYTES // 10**6} MB. "
        "In Python, unpack it and give its folder to load_model."
    )


def _too_long(name: str, part: str) -> InputError:
    return InputError(
        f"The {part} in {name} is over the limit of {MOST_JSON // 10**6} MB. {ADVICE}"
    )
