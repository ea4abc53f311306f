"""Casually typed English, written out as the translators' training sentences were.

Those begin with a capital and end with a mark, and a small model knows no other kind: it makes
nonsense of "where is the station". Whether a sentence is a question is a guess from its opening.
"""

import re

SUBJECT = r"(?:i|you|he|she|it|we|they)"
ALWAYS_ASKS = r"(?:am|is|are|was|were|does|did|can|could|will|would|shall|should|may|has)"
NEGATED = r"(?:n't|'t)?"
QUESTION = re.compile(
    # "Where is…" and "How many…", but not "What a day" or "What you said".
    rf"(?:who|whom|whose|what|which|where|why|how)\b(?! (?:an?|{SUBJECT})\b)"
    # "When did…", but not "When I…".
    rf"|when (?:{ALWAYS_ASKS}|do|have)\b"
    rf"|(?:{ALWAYS_ASKS}{NEGATED}|won't) "
    # "Do you…", but not "Do your homework".
    rf"|(?:do|have|had|must){NEGATED} (?:i|you|we|they)\b",
    re.IGNORECASE,
)


def write_out(text: str) -> str:
    """Text that already has its capital and its last mark is left as it is.

    >>> write_out("where is the station"), write_out("I THINK I KNOW"), write_out("Go away!")
    ('Where is the station?', 'I think I know.', 'Go away!')
    """
    text = text.strip()
    if text.isupper() and " " in text:
        text = text.lower()
    text = re.sub(r"(?<!\S)i(?=[\s'’,?!]|$)", "I", text)
    text = text[:1].upper() + text[1:]
    if not text[-1:].isalnum():
        return text
    last_sentence = re.split(r"[.?!] +", text)[-1].replace("’", "'")
    return text + ("?" if QUESTION.match(last_sentence) else ".")
