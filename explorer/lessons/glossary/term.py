"""One entry of the glossary."""

import re
from collections.abc import Collection
from dataclasses import dataclass


@dataclass(frozen=True)
class Term:
    name: str
    meaning: str
    shown_at: str  # The address of the view that shows it.
    words: str = ""  # Its other names, between commas, by which a search finds it.
    pattern: str = ""  # How a sentence writes it, if not as its name with or without an s.
    pages: Collection[str] = ()  # Where the word has this meaning. By default, everywhere.

    def find_in(self, text: str) -> re.Match[str] | None:
        pattern = self.pattern or f"{re.escape(self.name)}s?"
        return re.search(rf"(?<![\w-])(?:{pattern})(?![\w-])", text, re.IGNORECASE)
