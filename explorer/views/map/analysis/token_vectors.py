"""A transformer's table of token vectors, read as word vectors."""

import regex

from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.models.interface import Model
from explorer.models.stack_model import StackModel
from explorer.text.character_bpe import CharacterTokenizer

BYTES = 256  # The first tokens are single bytes.
LETTERS = regex.compile(r" ?\p{L}[\p{L}\p{M}]*")
FEW_SPACES = 10  # With no more tokens that begin with one, a script does not space its words.
FEWEST = 12


def token_vectors(model: Model) -> Vectors:
    """The tokens that are made of letters. One that continues a word gets a hyphen: "-ing"."""
    if not isinstance(model, StackModel):
        raise InputError("This model's table of tokens cannot be mapped. Choose tiny-gpt.")
    tokens = {}
    first = 0 if isinstance(model.tokenizer, CharacterTokenizer) else BYTES
    spaces_words = sum(piece.startswith(b" ") for piece in model.tokenizer.pieces) > FEW_SPACES
    for token in range(first, model.tokenizer.start_id):
        label = model.label(token)
        if LETTERS.fullmatch(label):
            continues = spaces_words and not label.startswith(" ")
            tokens[f"-{label}" if continues else label.strip()] = token
    if len(tokens) < FEWEST:
        raise InputError(
            f"This model has {len(tokens)} of the {FEWEST} tokens made of letters that a map "
            "needs. Train it on a longer text."
        )
    return Vectors(list(tokens), model.word_vectors(list(tokens.values())))
