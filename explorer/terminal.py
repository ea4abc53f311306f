"""Printing a line that holds a file's name, or a student's words."""

import sys


def say(line: str) -> None:
    """Such words must not drive the terminal, whose encoding may also lack their letters."""
    shown = "".join(letter if letter.isprintable() else " " for letter in line)
    encoding = sys.stdout.encoding or "utf-8"
    print(shown.encode(encoding, errors="backslashreplace").decode(encoding), flush=True)
