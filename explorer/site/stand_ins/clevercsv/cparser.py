r"""The rows of a table, as CleverCSV reads them while it tries a dialect. Lines end with \n."""

from collections.abc import Iterable, Iterator

NEVER = "\0"  # For a mark that the dialect does not have. No text that is tried holds it.


class Error(Exception):
    """Never raised, since a dialect is tried leniently."""


def Parser(
    lines: Iterable[str],
    delimiter: str,
    quotechar: str,
    escapechar: str,
    return_quoted: bool,
    **limits: object,
) -> Iterator[list[str] | list[tuple[str, bool]]]:
    marks = (delimiter or NEVER, quotechar or NEVER, escapechar or NEVER)
    for row in _rows("".join(lines), *marks):
        yield row if return_quoted else [cell for cell, _ in row]


def _rows(text: str, delimiter: str, quote: str, escape: str) -> Iterator[list[tuple[str, bool]]]:
    """Each cell comes with whether it was quoted. A quotation may begin anywhere in a cell."""
    row: list[tuple[str, bool]] = []
    cell, in_quotes, is_used = "", False, False
    for character, following in zip(text, [*text[1:], ""], strict=False):
        if is_used:
            is_used = False
        elif character == escape:
            escapable = (delimiter, quote, escape, "" if in_quotes else "\n")
            cell += following if following in escapable else escape + following
            is_used = True
        elif character == quote:
            cell += quote
            is_used = in_quotes and following == quote  # Two stand for one.
            in_quotes = is_used or not in_quotes
        elif in_quotes or character not in (delimiter, "\n"):
            cell += character
        else:
            if row or cell or character == delimiter:
                row.append(_unquoted(cell, quote))
            cell = ""
            if character == "\n":
                yield row
                row = []
    if row or cell:
        last, was_quoted = _unquoted(cell, quote)
        if in_quotes and last.startswith(quote):  # The text ends before the quotation does.
            last, was_quoted = last[1:], True
        yield [*row, (last, was_quoted)]


def _unquoted(cell: str, quote: str) -> tuple[str, bool]:
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == quote
    return (cell[1:-1] if is_quoted else cell), is_quoted
