"""A number as people type it: 0.56, .56, 0,56, 56%, 14/25, −3, 1e-3 or 4 000 000."""

import math
import re
import unicodedata

from explorer.errors import InputError

LONGEST = 60  # Characters.
SIGNS = str.maketrans(dict.fromkeys("−–—‐", "-") | {"⁄": "/", "÷": "/", "’": "'", "٫": "."})
MIXED_FRACTION = re.compile(r"(\d+)\s*([¼-¾⅐-⅞])")
DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)
IN_THOUSANDS = re.compile(
    r"(?P<whole>[+-]?[1-9]\d{0,2}(?P<gap>[,.' ])\d{3}((?P=gap)\d{3})*)"
    r"((?!(?P=gap))[.,](?P<decimals>\d+))?"
)


def read_number(text: str) -> float:
    """The likeliest of its `readings`."""
    found = readings(text)
    if not found:
        raise InputError(
            f"“{text.strip()[:LONGEST]}” is not a number. Write one such as 0.56, 56% or 14/25."
        )
    return found[0]


def readings(text: str) -> list[float]:
    """Every number that the text can mean, since countries differ on what a comma is.

    >>> readings("0,56"), readings("14/25"), readings("56 %"), readings("half")
    ([0.56], [0.56], [0.56], [])
    >>> readings("1,250")
    [1.25, 1250.0]
    """
    if len(text) > LONGEST:
        return []
    plain = MIXED_FRACTION.sub(_as_decimal, text)
    if any(unicodedata.decomposition(letter).startswith("<super>") for letter in plain):
        return []  # NFKC would turn 10² into 102.
    plain = unicodedata.normalize("NFKC", plain).translate(SIGNS).strip()
    plain = re.sub(r"^([+-]) +", r"\1", plain)
    if plain.endswith("%"):
        found = [number / 100 for number in _without_fraction(plain.removesuffix("%"))]
    elif "/" in plain:
        above, below = (_without_fraction(part) for part in plain.split("/", maxsplit=1))
        found = [top / bottom for top in above for bottom in below if bottom]
    else:
        found = _without_fraction(plain)
    return [number for number in found if math.isfinite(number)]


def _as_decimal(mixed: re.Match[str]) -> str:
    return str(int(mixed[1]) + unicodedata.numeric(mixed[2]))


def _without_fraction(text: str) -> list[float]:
    text = text.strip()
    found = []
    if DECIMAL.fullmatch(text):
        found.append(float(text.replace(",", ".")))
    if grouped := IN_THOUSANDS.fullmatch(text):
        whole = grouped["whole"].replace(grouped["gap"], "")
        found.append(float(f"{whole}.{grouped['decimals'] or 0}"))
    return found
