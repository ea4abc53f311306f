"""How the two models of whole words, the trigram model and the network, read a text."""

from dataclasses import dataclass

from explorer.counts.ngram_counts import UNKNOWN
from explorer.errors import InputError
from explorer.models.interface import Model
from explorer.models.word_models import CountedWords, NeuralWords, WordModel, tokenize


@dataclass(frozen=True)
class WordsRead:
    tokens: list[str]  # Words in lower case, and punctuation marks.
    ids: list[int]
    unknown: list[str]  # The different tokens that are read as <UNK>.
    total: int  # The tokens of the whole text, read or not.
    vocab: int


def read_ending(model: Model, text: str, most: int) -> WordsRead:
    """The text's last `most` tokens."""
    reader = as_word_model(model)
    every = _tokens_of(text)
    tokens = every[-most:]
    unknown = [token for token in dict.fromkeys(tokens) if token not in reader.index]
    ids = [reader.index.get(token, reader.index[UNKNOWN]) for token in tokens]
    return WordsRead(tokens, ids, unknown, total=len(every), vocab=len(reader.words))


def is_word(token: str) -> bool:
    """
    >>> is_word("didn't"), is_word("3"), is_word("!")
    (True, True, False)
    """
    return token[0].isalnum()


def last_word(text: str) -> tuple[str, list[str]]:
    """The text's last word and the marks after it. If it has no word, its last mark will do.

    >>> last_word("She saw a swan!")
    ('swan', ['!'])
    """
    tokens = _tokens_of(text)
    places = [at for at, token in enumerate(tokens) if is_word(token)]
    last = places[-1] if places else len(tokens) - 1
    return tokens[last], tokens[last + 1 :]


def _tokens_of(text: str) -> list[str]:
    tokens = tokenize(text)
    if not tokens:
        raise InputError("There is nothing to read yet. Type a sentence.")
    return tokens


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
