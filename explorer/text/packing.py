"""Splitting documents into sentences and words, straight into a `PackedText`."""

from collections.abc import Iterator, Sequence

from explorer.text.packed import PackedText
from explorer.text.words import (
    WORDLIKE,
    each_word_piece,
    sentence_pieces,
    word_form_or_blank,
    word_pieces,
)

SENTENCES_A_STEP = 2_000
# In characters. Every page may then take it that a word or a sentence is small enough to work on.
LONGEST_WORD = 200
LONGEST_SENTENCE = 10_000


class Packer:
    def __init__(self) -> None:
        self.packed = PackedText()
        self._word_ids: dict[str, int] = {}
        self._piece_ids: dict[str, int | None] = {}  # "The" and "the" share one; "," has none.
        # Of the file that was added last.
        self.long_words = 0
        self.long_sentences = 0

    @property
    def notes(self) -> list[str]:
        counts = {
            f"Words of over {LONGEST_WORD} characters were left out": self.long_words,
            f"Sentences of over {LONGEST_SENTENCE:,} characters were divided": self.long_sentences,
        }
        return [f"{change}: {count:,}." for change, count in counts.items() if count]

    def add(self, documents: Sequence[str], name: str, places: Sequence[int]) -> Iterator[float]:
        """Add those of a file's documents that hold words, and yield the share that is done.

        `places` says where each stood among the file's rows, of which some may have been empty.
        """
        # Splitting them together is far quicker. A line with a NUL, which no text has, ends each.
        together = "".join(f"{document}\n\0\n" for document in documents)
        packed = self.packed
        self.long_words = self.long_sentences = 0
        row = 0
        first = len(packed.line_starts)
        position = len(packed.text)  # Where the piece will lie in the packed text.
        characters = 0
        for count, piece in enumerate(self._sentences(together), start=1):
            if piece == "\0\n":
                if len(packed.line_starts) > first:
                    if len(documents) == 1:
                        packed.names[len(packed.firsts)] = name
                    self._add_document(documents[row], first=first, row=places[row] + 1)
                row += 1
                first = len(packed.line_starts)
                position = len(packed.text)
            else:
                self._add_sentence(piece, position)
                position += len(piece.encode())
            characters += len(piece)
            if count % SENTENCES_A_STEP == 0 or len(piece) > LONGEST_SENTENCE / 2:
                yield characters / len(together)

    def _sentences(self, text: str) -> Iterator[str]:
        """They add up to the text. One that is too long is divided between its words."""
        for sentence in sentence_pieces(text):
            if len(sentence) <= LONGEST_SENTENCE:
                yield sentence
                continue
            self.long_sentences += 1
            start = end = 0
            for piece in each_word_piece(sentence):
                if end + len(piece) - start > LONGEST_SENTENCE:
                    yield sentence[start:end]
                    start = end
                end += len(piece)
            yield sentence[start:]

    def _add_document(self, document: str, *, first: int, row: int) -> None:
        packed = self.packed
        packed.text += f"{document}\0".encode()
        packed.document_bounds.append(len(packed.text))
        packed.firsts.append(first)
        packed.rows.append(row)

    def _add_sentence(self, piece: str, position: int) -> None:
        line = piece.strip()
        ids = self._ids_of(line) if line else []
        if not ids:
            return
        indent = piece[: len(piece) - len(piece.lstrip())]
        start = position + len(indent.encode())
        packed = self.packed
        packed.line_starts.append(start)
        packed.line_ends.append(start + len(line.encode()))
        packed.ids.extend(ids)
        packed.sentence_bounds.append(len(packed.ids))

    def _ids_of(self, line: str) -> list[int]:
        pieces = word_pieces(line)
        if max(map(len, pieces)) > LONGEST_WORD:
            too_long = [piece for piece in pieces if len(piece) > LONGEST_WORD]
            self.long_words += sum(bool(WORDLIKE.search(piece)) for piece in too_long)
            pieces = [piece for piece in pieces if len(piece) <= LONGEST_WORD]
        known = self._piece_ids
        for piece in pieces:
            if piece not in known:
                known[piece] = self._id_of(word_form_or_blank(piece))
        return [each for each in map(known.__getitem__, pieces) if each is not None]

    def _id_of(self, word: str) -> int | None:
        if word and word not in self._word_ids:
            self._word_ids[word] = len(self.packed.vocabulary)
            self.packed.vocabulary.append(word)
        return self._word_ids.get(word)
