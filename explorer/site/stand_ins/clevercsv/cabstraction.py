"""A table's outline: C for content, D a delimiter, Q a quotation mark, and R a row's end."""

import re

QUOTATION = re.compile(r"Q(?:[^Q]|QQ)*+Q|(Q.*)")  # The group is one that is never closed.


def base_abstraction(text: str, delimiter: str, quote: str, escape: str) -> str:
    outline = [""]
    is_escaped = False
    for character in text:
        if character in "\r\n":
            outline += "R" if outline[-1] != "R" else ""
        elif character in (delimiter, quote):
            outline += "C" if is_escaped else "D" if character == delimiter else "Q"
            is_escaped = False
        elif character == escape and not is_escaped:
            is_escaped = True
        else:
            outline += "C" if outline[-1] != "C" else ""
            is_escaped = False
    return "".join(outline)


def c_merge_with_quotechar(outline: str) -> str:
    """All that is quoted becomes content."""
    return QUOTATION.sub(lambda found: found[1] or "C" * len(found[0]), outline)
