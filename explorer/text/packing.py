"""Splitting documents into sentences and words, straight into a `PackedText`."""

from collections.abc import Iterator, Sequence

from explorer.text.packed import PackedText
from explorer.text.words import sentence_pieces, word_form_or_blank, word_pieces

SENTENCES_A_STEP = 2_000


class Packer:
    def __init__(self) -> None:
        self.packed = PackedText()
        self._word_ids: dict[str, int] = {}
        self._piece_ids: dict[str, int | None] = {}  # "The" and "the" share one; "," has none.

    def add(self, documents: Sequence[str], name: str, places: Sequence[int]) -> Iterator[float]:
        """Add those of a file's documents that hold words, and yield the share that is done.

        `places` says where each stood among the file's rows, of which some may have been empty.
        """
        # Splitting them together is far quicker. A line with a NUL, which no text has, ends each.
        together = "".join(f"{document}\n\0\n" for document in documents)
        packed = self.packed
        row = 0
        first = len(packed.line_starts)
        position = len(packed.text)  # Where the piece will lie in the packed text.
        characters = 0
        for count, piece in enumerate(sentence_pieces(together), start=1):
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
            if count % SENTENCES_A_STEP == 0:
                yield characters / len(together)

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
