"""Whatever is given to show_vectors, as vectors whose words can be read and found."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from explorer.embeddings import data_frames, foreign
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.notebook.token_labels import vocabulary_labels
from explorer.text.words import word_form


def as_vectors(given: Any, words: Any, word: str | None) -> tuple[Vectors, str | None]:  # noqa: ANN401
    """The vectors with readable labels, and the label of `word`."""
    words = _vocabulary_of(words)
    vectors, has_used_words = _read(given, words)
    labels = vocabulary_labels(vectors.words)
    label_of = dict(zip(vectors.words, labels, strict=True))
    vectors = replace(vectors, words=labels, notes=list(vectors.notes))
    if labels != list(label_of) and any("·" in label for label in labels):
        vectors.notes.append("A dot in a token stands for a space.")
    if words is not None and not has_used_words:
        rows = dict.fromkeys(_row_of(str(each), vectors, label_of) for each in words)
        vectors = replace(vectors.part(list(rows)), notes=vectors.notes)
    if word is None:
        return vectors, None
    label = vectors.words[_row_of(word, vectors, label_of)]
    if f"·{label}" in label_of.values():
        vectors.notes.append(f'This is {label} with no space before it. word=" {label}" has one.')
    return vectors, label


def _vocabulary_of(words: Any) -> Any:  # noqa: ANN401
    """A tokenizer stands for its vocabulary, in transformers, Keras, torchtext and scikit-learn."""
    for name in ("get_vocab", "get_vocabulary", "word_index", "get_itos", "vocabulary_"):
        if (found := getattr(words, name, None)) is not None:
            return found() if callable(found) else found
    if isinstance(words, str) or not isinstance(words, Iterable | None):
        raise InputError("Give words as a list of strings. To open on one word, give word=.")
    return words if words is None or hasattr(words, "__len__") else list(words)


def _read(given: Any, words: Any) -> tuple[Vectors, bool]:  # noqa: ANN401
    """The vectors, and whether `words` named their rows."""
    if isinstance(given, Vectors):
        return given, False
    if foreign.is_from_gensim(given):
        return foreign.from_gensim(given), False
    if isinstance(given, Mapping):
        return foreign.from_mapping(given), False
    if _is_pairs(given):
        return foreign.checked_vectors([word for word, _ in given], foreign.stacked(given)), False
    if data_frames.is_table(given):
        return data_frames.from_table(given, words)
    if isinstance(given, str) or hasattr(given, "__fspath__"):
        raise InputError("Give the vectors themselves. explorer.load_vectors opens a name or file.")
    if words is None:
        raise InputError("A matrix has no words of its own. Give one for each row, as words=.")
    if hasattr(given, "get_input_embeddings"):  # A transformers model.
        given = given.get_input_embeddings()
    return foreign.named_rows(words, getattr(given, "weight", given)), True


def _is_pairs(given: object) -> bool:
    return isinstance(given, list) and all(
        isinstance(pair, tuple) and len(pair) == 2 and isinstance(pair[0], str) for pair in given
    )


def _row_of(word: str, vectors: Vectors, label_of: dict[str, str]) -> int:
    """A word may be given as its token, with its space or without."""
    for token in (f"{word}</w>", word):
        if token in label_of:
            return vectors.row(label_of[token])
    spellings = [word.replace(" ", "·")]
    for bare in (word.strip(), word_form(word)):
        spellings += [f"{bare}·", f"·{bare}", bare]
    labels = set(vectors.words)
    return vectors.row(next((each for each in spellings if each in labels), word))
