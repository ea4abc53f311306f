"""JSON records as the columns of a table."""

import json
import re

from explorer.errors import InputError
from explorer.text.formats.tables import MOST_COLUMNS, Columns


def json_columns(text: str) -> Columns:
    """Nested fields are named with dots.

    >>> json_columns('[{"post": {"body": "One"}}, {"post": {"body": "Two"}}]')
    {'post.body': ['One', 'Two']}
    """
    columns: Columns = {}
    waiting: list[tuple[str, object]] = [("", _values(text))]
    while waiting:
        name, value = waiting.pop()
        if isinstance(value, str):
            columns.setdefault(name or "text", []).append(value)
        elif isinstance(value, list):
            waiting += [(name, each) for each in reversed(value)]
        elif isinstance(value, dict):
            # Keys that are numbers, as pandas writes them, are rows and not fields.
            waiting += [
                (name if key.isdecimal() else f"{name}.{key}".lstrip(".")[-80:], each)
                for key, each in reversed(value.items())
            ]
    if len(columns) > MOST_COLUMNS:
        return {"all fields": [cell for cells in columns.values() for cell in cells]}
    return columns


def _values(text: str) -> list[object]:
    """One value, or one on each line."""
    try:
        return [json.loads(text)]
    except (ValueError, RecursionError) as error:
        first_fault = getattr(error, "lineno", 1)
    values: list[object] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), start=1):
        try:
            if line.strip():
                values.append(json.loads(line))
        except (ValueError, RecursionError) as error:
            at = number if values else first_fault
            raise InputError(
                f"line {at:,} is not valid JSON. Mend it, or rename the file to .txt."
            ) from error
    return values
