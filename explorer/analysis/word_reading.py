"""How the two models of whole words, the trigram model and the network, read a text."""

from dataclasses import dataclass

from explorer.counts.ngram_counts import UNKNOWN
from explorer.errors import InputError
from explorer.models.interface import Model
from explorer.models.word_models import CountedWords, NeuralWords, WordModel, tokenize


@dataclass(frozen=True)
class Reading:
    tokens: list[str]  # Words in lower case, and punctuation marks.
    ids: list[int]
    unknown: list[str]  # The different tokens that are read as <UNK>.
    total: int  # The tokens of the whole text, read or not.
    vocab: int


def read_ending(model: Model, text: str, most: int) -> Reading:
    """The text's last `most` tokens."""
    reader = as_word_model(model)
    every = tokenize(text)
    if not every:
        raise InputError("There is nothing to read yet. Type a sentence.")
    tokens = every[-most:]
    unknown = [token for token in dict.fromkeys(tokens) if token not in reader.index]
    ids = [reader.index.get(token, reader.index[UNKNOWN]) for token in tokens]
    return Reading(tokens, ids, unknown, total=len(every), vocab=len(reader.words))


def context_size(model: Model) -> int:
    """How many tokens back it can see."""
    return as_word_model(model).context


def as_word_model(model: Model) -> WordModel:
    if not isinstance(model, WordModel):
        raise InputError("This needs a model that reads whole words, such as feedforward.")
    return model


def as_neural(model: Model) -> NeuralWords:
    if not isinstance(model, NeuralWords):
        raise InputError("This needs a feed-forward network, such as feedforward.")
    return model


def as_counted(model: Model) -> CountedWords:
    if not isinstance(model, CountedWords):
        raise InputError("This needs a model that counts, such as ngram.")
    return model
