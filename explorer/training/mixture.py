"""What `tiny-gpt` reads: stories, Simple Wikipedia, everyday sentences, and copying practice.

Large models grow induction heads (A B ... A, so B) unaided. One this small, trained this briefly,
needs copying to pay off more often than it does in plain text. Two things see to that: rows of
repeated spans, and stories whose characters have been given unfamiliar names.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.shapes import Int
from explorer.text.bpe import Tokenizer

IGNORED = -100  # The target that torch's cross-entropy skips.
NAMED = re.compile(r"\bnamed ([A-Z][a-z]+)")
CAPITALISED = re.compile(r"\b[A-Z][a-z]{2,9}\b")

Row = Int[np.ndarray, " position"]


@dataclass(frozen=True)
class Stream:
    """Documents end to end, each after a start token."""

    ids: Row
    document_starts: Row
    paragraph_starts: Row

    @classmethod
    def of(cls, documents: Sequence[str], tokenizer: Tokenizer) -> "Stream":
        # One call lets the tokenizer reuse its work on repeated words. A form feed is always a
        # token of its own, so it can stand in for the start token meanwhile.
        ids = np.array(tokenizer.encode("".join("\f" + text for text in documents)))
        documents_at, paragraphs_at = ids == ord("\f"), ids == ord("\n")
        ids[documents_at] = tokenizer.start_id
        return cls(ids, np.flatnonzero(documents_at), np.flatnonzero(documents_at | paragraphs_at))

    def row(self, length: int, rng: np.random.Generator) -> Row:
        """A start token and what follows the opening of a document, or of any paragraph."""
        starts = self.document_starts if rng.random() < 0.5 else self.paragraph_starts
        row = self.ids.take(rng.choice(starts) + np.arange(length), mode="wrap")
        row[0] = self.ids[0]
        return row


def find_names(texts: Sequence[str]) -> list[str]:
    """Capitalised words that the texts use several times and never in lower case."""
    counts = Counter(word for text in texts for word in re.findall(r"[A-Za-z]+", text))
    return [
        word
        for word, count in counts.items()
        if count >= 3 and CAPITALISED.fullmatch(word) and word.lower() not in counts
    ]


def rename_characters(
    stories: Sequence[str], strangers: Sequence[str], rng: np.random.Generator
) -> list[str]:
    """Give each story's characters new names, so that the only way to know one is to look back."""
    counts = Counter(name for story in stories for name in NAMED.findall(story))
    familiar = [name for name, count in counts.items() if count >= 3]
    known = set(familiar)

    def rename(story: str) -> str:
        cast = {}
        for name in sorted(known.intersection(CAPITALISED.findall(story))):
            pool = strangers if strangers and rng.random() < 0.6 else familiar
            cast[name] = pool[int(rng.integers(len(pool)))]
        return CAPITALISED.sub(lambda match: cast.get(match[0], match[0]), story)

    return [rename(story) for story in stories]


def repeated_spans(material: Row, start_id: int, rng: np.random.Generator) -> tuple[Row, Row]:
    """Overwrite stretches of `material` with copies of earlier ones: the row, and its targets.

    Distances vary, so that only matching on content can find the source. Only the tokens that
    copying can predict are targets.
    """
    row, targets = material.copy(), np.full(len(material), IGNORED)
    row[0] = start_id
    position = int(rng.integers(5, max(6, len(row) // 3)))
    # A long span can be followed by its gist. A pair needs the exact token before.
    longest, widest_gap = (2, 1) if rng.random() < 0.5 else (20, 8)
    while position < len(row):
        size = min(int(rng.integers(2, longest + 1)), position - 1, len(row) - position)
        source = int(rng.integers(1, position - size + 1))
        row[position : position + size] = row[source : source + size]
        targets[position + 1 : position + size] = row[position + 1 : position + size]
        position += size + int(rng.integers(widest_gap + 1))
    return row, targets


@dataclass(frozen=True)
class Mixture:
    streams: list[Stream]
    shares: list[float]
    start_id: int

    def batch(
        self, rows: int, length: int, repeats: float, rng: np.random.Generator
    ) -> tuple[Int[np.ndarray, "batch position"], Int[np.ndarray, "batch position"]]:
        """Inputs and the targets one token later. A share `repeats` is copying practice."""
        inputs, targets = [], []
        for _ in range(rows):
            stream = self.streams[rng.choice(len(self.streams), p=self.shares)]
            row = target = stream.row(length + 1, rng)
            if rng.random() < repeats:
                noise = rng.integers(self.start_id, size=length + 1)
                material = noise if rng.random() < 0.6 else row
                row, target = repeated_spans(material, self.start_id, rng)
            inputs.append(row[:-1])
            targets.append(target[1:])
        return np.stack(inputs), np.stack(targets)
