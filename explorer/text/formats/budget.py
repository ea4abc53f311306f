"""How much may be read. A small file can stand for gigabytes, so sizes are checked beforehand."""

import re
import sys
from dataclasses import dataclass
from itertools import islice

from explorer.errors import InputError

MAX_BYTES = 50_000_000
MAX_FILES = 1_000
# A program's files may be many and large. Only one that swells out of all proportion is refused.
ALWAYS_UNPACKED = 200_000_000
MOST_SWELLING = 100
MOST_PACKED = 2**32 - 1  # A corpus notes each place in its text in four bytes.
BYTES_A_CELL = 5
CELLS_A_LINE = 5
LONGEST_RUN = 1_000_000  # Characters without a space. No language has such a stretch.
LONGEST_MEAN_RUN = 100_000  # In a text that is longer than that.
SPACE = re.compile(r"[\s\u200b、。，！？]")
UP_TO_LAST_SPACE = re.compile(rf"(?s).*{SPACE.pattern}")


@dataclass
class Budget:
    limit: int  # Bytes.
    files: int  # That archives may still add.
    used: int = 0

    @classmethod
    def of_visitor(cls, files: int) -> "Budget":
        """For all of one upload."""
        if files > MAX_FILES:
            raise InputError(f"That is {files:,} files; the limit is {MAX_FILES:,}. Choose fewer.")
        return cls(MAX_BYTES, MAX_FILES - files)

    @classmethod
    def of_program(cls, file_size: int, already_read: int) -> "Budget":
        """For one file."""
        limit = max(ALWAYS_UNPACKED, MOST_SWELLING * file_size)
        return cls(min(limit, MOST_PACKED - already_read), files=sys.maxsize)

    @property
    def most_cells(self) -> int:
        return self.limit // BYTES_A_CELL

    def check(self, size: int, how: str = "unpacks to") -> None:
        if self.used + size > self.limit:
            others = ", with the files before it," if size <= self.limit else ""
            raise InputError(
                f"it {how}{others} over the limit of {self.limit // 10**6:,} MB. Choose a part "
                "of it."
            )

    def check_cells(self, cells: int) -> None:
        if cells > self.most_cells:
            raise InputError(
                f"it spans more than the limit of {self.most_cells:,} cells. Delete any stray "
                "cell far from the table, or choose a part of it."
            )

    def check_lines(self, text: str) -> None:
        """Of a table. Even a blank line takes as much room as several cells."""
        most = self.most_cells // CELLS_A_LINE
        if max(text.count("\n"), text.count("\r")) > most:
            raise InputError(f"it has more than the limit of {most:,} lines. Choose a part of it.")

    def take_files(self, count: int) -> None:
        """An archive's files take the place of the archive."""
        if count - 1 > self.files:
            raise InputError(
                f"it holds {count:,} files, which goes over the limit of {MAX_FILES:,}. Choose "
                "fewer."
            )
        self.files -= count - 1


def check_runs(text: str) -> None:
    """Refuse a text that has an endless stretch without a space, or is made of such stretches."""
    advice = "Give a text with spaces between its words."
    start = 0
    while len(text) - start > LONGEST_RUN:
        found = UP_TO_LAST_SPACE.match(text, start, start + LONGEST_RUN + 1)
        if not found:
            raise InputError(
                f"it runs on without a space for more than the limit of {LONGEST_RUN:,} "
                f"characters. {advice}"
            )
        start = found.end()
    needed = len(text) // LONGEST_MEAN_RUN
    if start and len(list(islice(SPACE.finditer(text), needed))) < needed:
        raise InputError(
            f"its words are longer on average than the limit of {LONGEST_MEAN_RUN:,} characters. "
            f"{advice}"
        )
