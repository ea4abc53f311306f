"""Very large and very small numbers, as a book would print them."""

RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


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
