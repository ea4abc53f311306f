"""Which columns of a table are the words and which the vectors, in a file or in a DataFrame."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

WORD_HEADINGS = {"word", "words", "token", "tokens", "term"}
TEXT_HEADINGS = {*WORD_HEADINGS, "terms", "lemma", "vocab", "text", "sentence", "phrase", "name"}
ROW_NUMBERS = re.compile(r"|unnamed: ?\d+(\.\d+)*|level_\d|(.*[ _])?(id|idx|index)")
ABOUT_WORDS = re.compile(
    r"(.*[ _.])?(counts?|freq(uency)?|occurrences|rank|label|class|cluster|topic|group|category"
    r"|target|norm|idf)"
)
MANY_HEADINGS = 20  # With more, and none numbered, they are words: the table counts neighbours.
FAR_LARGER = 20
# The marks around a vector, or around its numbers, when Python or a database prints it.
WRAPPING = re.compile(r"(?:tensor|array|np\.float\d+)\(|(?:dtype|device|grad_fn)=[^,)]*|[][(){},;]")


def vector_fields(cell: str) -> list[str] | None:
    """The numbers of a cell that holds a whole vector as text. "..." stands for some left out.

    >>> vector_fields("[0.5, -1]"), vector_fields("tensor([1., 2.])"), vector_fields("route 66")
    (['0.5', '-1'], ['1.', '2.'], None)
    """
    fields = WRAPPING.sub(" ", cell).split()
    is_marked = cell.rstrip().endswith(("]", ")", "}")) or cell.count(".") > 1
    if len(fields) < 2 or not is_marked:
        return None
    try:
        for field in fields:
            float(0 if field == "..." else field)
    except ValueError:
        return None
    return fields


def likeness_to_words(heading: str, cells: Sequence[object]) -> tuple[bool, bool, int, bool]:
    """Of several columns of labels, the greatest holds the words. Classes repeat; words do not."""
    name = heading.strip().lower()
    is_id = bool(name and ROW_NUMBERS.fullmatch(name)) and not name.startswith(("unnamed", "index"))
    return name in WORD_HEADINGS, not is_id, len(set(map(str, cells))), name in TEXT_HEADINGS


def choose_dimensions(
    headings: Sequence[str], columns: Sequence[np.ndarray], words: Collection[str] = ()
) -> list[int]:
    """Of these columns of numbers, those that make up the vectors. Others tell about the words.

    >>> choose_dimensions(["Unnamed: 0", "x", "y", "count"], np.array([[0, 1], [0.1, 1]] * 2))
    [1, 2]
    """
    names = [heading.strip().lower() for heading in headings]
    kept = [at for at, name in enumerate(names) if name and not name.startswith("unnamed:")]
    stems = {at: re.sub(r"\d+", "#", names[at]) for at in kept}
    are_words = sum(heading in words for heading in headings) > len(headings) / 2
    if are_words or len(set(stems.values())) > MANY_HEADINGS:
        return kept
    kept = [
        at
        for at in kept
        if not (ROW_NUMBERS.fullmatch(names[at]) or ABOUT_WORDS.fullmatch(names[at]))
    ] or kept

    # Beside headings that are numbered, such as "V7" or "dim_7", any other is no dimension.
    for stem, size in Counter(stems[at] for at in kept if "#" in stems[at]).most_common(1):
        if size > 1 and size >= len(kept) / 2:
            kept = [at for at in kept if stems[at] == stem]
    fractional = [at for at in kept if not _is_whole(columns[at])]
    if len(fractional) < 2:
        return kept
    largest = max(np.nanmax(abs(columns[at])) for at in fractional)
    return [at for at in kept if at in fractional or not _is_tally(columns[at], largest)]


def _is_whole(column: np.ndarray) -> bool:
    return not (column % 1 > 0).any()


def _is_tally(column: np.ndarray, largest: float) -> bool:
    """Whole numbers among fractions, which number the rows or would drown the others."""
    counts_up = len(column) > 3 and column[0] in (0, 1) and (np.diff(column) == 1).all()
    return bool(counts_up or (abs(column) > FAR_LARGER * largest).any())
