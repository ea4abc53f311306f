"""A transformer's table of token vectors, read as word vectors."""

from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.models.interface import Model
from explorer.models.stack_model import StackModel

BYTES = 256  # The first tokens are single bytes.


def token_vectors(model: Model) -> Vectors:
    """The tokens that are made of letters. One that continues a word gets a hyphen: "-ing"."""
    if not isinstance(model, StackModel):
        raise InputError("This model's table of tokens cannot be mapped. Choose tiny-gpt.")
    tokens = {}
    for token in range(BYTES, model.tokenizer.start_id):
        label = model.label(token)
        if label.strip().isalpha():
            name = label[1:] if label.startswith(" ") else f"-{label}"
            tokens[name] = token
    return Vectors(list(tokens), model.word_vectors(list(tokens.values())))
