"""The data folder that recipes read, and the credit that each of its files is owed."""

import gzip
import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from explorer.cards import DataFile
from explorer.errors import InputError

STORIES = "stories/train.jsonl.gz"
STORIES_VALID = "stories/valid.jsonl.gz"
SIMPLE_WIKIPEDIA = "wikipedia/simple.jsonl.gz"
ENGLISH_WIKIPEDIA = "wikipedia/english.jsonl.gz"
SENTENCE_PAIRS = "english-french/train.tsv.gz"
TEST_PAIRS = "english-french/test.tsv.gz"
BOOKS = "books/train.jsonl.gz"
BOOKS_VALID = "books/valid.jsonl.gz"
ANALOGIES = "evaluation/questions-words.txt"
WORDSIM = "evaluation/wordsim353.tsv"

_TINY_STORIES = (
    "TinyStories, by Ronen Eldan and Yuanzhi Li (roneneldan/TinyStories on huggingface.co)",
    "CDLA-Sharing-1.0",
)
_TATOEBA = ("tatoeba.org contributors and www.manythings.org/anki", "CC BY 2.0")
_GUTENBERG = ("Project Gutenberg, through GITenberg", "Public domain in the USA")
CREDITS = {
    STORIES: _TINY_STORIES,
    STORIES_VALID: _TINY_STORIES,
    SIMPLE_WIKIPEDIA: (
        "Simple English Wikipedia contributors (dumps.wikimedia.org)",
        "CC BY-SA 3.0",
    ),
    ENGLISH_WIKIPEDIA: ("English Wikipedia contributors (dumps.wikimedia.org)", "CC BY-SA 3.0"),
    SENTENCE_PAIRS: _TATOEBA,
    TEST_PAIRS: _TATOEBA,
    BOOKS: _GUTENBERG,
    BOOKS_VALID: _GUTENBERG,
    ANALOGIES: ("Word analogies, by Mikolov et al. 2013", "Apache-2.0"),
    WORDSIM: ("WordSimilarity-353, by Finkelstein et al. 2002", "Only scores are published"),
}


@dataclass(frozen=True)
class DataFolder:
    root: Path

    def path(self, name: str) -> Path:
        if not (self.root / name).is_file():
            raise InputError(
                f"{self.root / name} is missing. Point --data at a folder that is laid out as "
                "docs/models.md describes."
            )
        return self.root / name

    def lines(self, name: str) -> list[str]:
        data = self.path(name).read_bytes()
        try:
            text = (gzip.decompress(data) if name.endswith(".gz") else data).decode("utf-8-sig")
        except (OSError, EOFError, UnicodeDecodeError) as error:
            raise InputError(f"{self.root / name} cannot be read ({error}). Replace it.") from error
        return [line.rstrip("\r") for line in text.split("\n") if line.strip()]

    def documents(self, name: str) -> list[str]:
        try:
            return [json.loads(line)["text"] for line in self.lines(name)]
        except (json.JSONDecodeError, KeyError, TypeError) as error:
            raise InputError(
                f'Each line of {self.root / name} must be a JSON object with a "text" field.'
            ) from error

    def pairs(self, name: str) -> list[tuple[str, str]]:
        try:
            return [(en, fr) for en, fr, *_ in (line.split("\t") for line in self.lines(name))]
        except ValueError as error:
            raise InputError(
                f"Each line of {self.root / name} must be English, a tab, French."
            ) from error

    def describe(self, *names: str) -> list[DataFile]:
        return [
            DataFile(name, hashlib.sha256(self.path(name).read_bytes()).hexdigest(), *CREDITS[name])
            for name in names
        ]
