"""A sentence with a window laid on it, and an arrow for each guess that the window makes."""

from collections.abc import Sequence
from dataclasses import dataclass

from explorer.embeddings.step import Example
from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers


@dataclass(frozen=True)
class WindowArrows(Panel):
    words: Sequence[str]
    examples: Sequence[Example[int]]  # Of positions in `words`.

    def table(self) -> Numbers:
        rows = (
            [" + ".join(self.words[at] for at in example.inputs), self.words[example.target]]
            for example in self.examples
        )
        return Numbers(["Given", "Guess"], *rows)
