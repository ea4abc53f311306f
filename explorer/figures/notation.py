"""Very large and very small numbers, as a book would print them."""

import re

RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
PRINTED = re.compile(r"#?([-−+]?(?:∞$|[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?))(?: × 10(⁻?[⁰¹²³⁴-⁹]+))?")
LOWERED = {raised: plain for plain, raised in RAISED.items()}


def scientific(text: str) -> str:
    """
    >>> scientific("1.23e+08"), scientific("0.5")
    ('1.23 × 10⁸', '0.5')
    """
    digits, _, power = text.partition("e")
    return f"{digits} × 10{str(int(power)).translate(RAISED)}" if power else text


def tick(value: float) -> str:
    """
    >>> [tick(value) for value in (1e17, 2e-5, 1)]
    ['10¹⁷', '2 × 10⁻⁵', '10⁰']
    """
    return scientific(f"{value:.0e}").removeprefix("1 × ")


def read(text: str) -> float | None:
    """The number or rank that a text is, if it is one.

    >>> [read(text) for text in ("−1,234.5", "#12", "1.5 × 10⁸", "−∞", "2 more")]
    [-1234.5, 12.0, 150000000.0, -inf, None]
    """
    match = PRINTED.fullmatch(text)
    if not match:
        return None
    digits = match[1].replace(",", "").replace("−", "-").replace("∞", "inf")
    return float(f"{digits}e{match[2].translate(LOWERED)}" if match[2] else digits)
