"""One cell of a typed matrix: a number, which may hold a square root or a natural logarithm."""

import math
import re

from explorer.text.typed_numbers import SIGNS, readings

ROOT = re.compile(r"(?:\\|np\.|math\.)?(?:sqrt|√) ?[({]([\d.]+)[)}]|\\sqrt ?(\d)")
# A bare "log" has no agreed base, so it stays no number.
LOGARITHM = re.compile(r"(?:\\?ln|np\.log|math\.log) ?(?:[({]([\d.]+)[)}]|([\d.]+))")
NUMPY_SCALAR = re.compile(r"np\.(?:float|int)\d+\(([^()]*)\)")
FUNCTIONS = {"√": math.sqrt, "ln": math.log}


def without_calls(text: str) -> str:
    r"""No cell keeps a bracket or a space of its own, by which it could be taken for several.

    >>> without_calls(r"np.sqrt(2), \ln 3, 1 / 2")
    '√2, ln3, 1/2'
    """
    text = ROOT.sub(r"√\1\2", NUMPY_SCALAR.sub(r"\1", text))
    return re.sub(r" ?/ ?", "/", LOGARITHM.sub(r"ln\1\2", text))


def number_in(cell: str) -> float | None:
    """
    >>> number_in("-1/√4"), number_in("3√4"), number_in("ln1"), number_in("25%"), number_in("x")
    (-0.5, 6.0, 0.0, 0.25, None)
    """
    if not any(name in cell for name in FUNCTIONS):
        return next(iter(readings(cell)), None)
    parts = [_with_function(part) for part in cell.translate(SIGNS).split("/", maxsplit=1)]
    above, below = [*parts, 1.0][:2]
    return None if above is None or not below else above / below


def _with_function(text: str) -> float | None:
    factor, name, argument = text.strip().partition("ln" if "ln" in text else "√")
    factors = readings(factor + "1" if name and factor in ("", "-", "+") else factor)
    try:
        return factors[0] * (FUNCTIONS[name](readings(argument)[0]) if name else 1)
    except (IndexError, ValueError):  # A part is no number, or lies outside the function's domain.
        return None


def tidy(cell: str) -> str:
    """Fractions and trailing zeros stay, since they tell how exact a number is meant to be."""
    cell = cell.strip().translate(SIGNS)
    number = number_in(cell)
    if number is None:
        return re.sub(r"[,;\s]+", " ", cell)
    plain = re.sub(r"\s", "", cell).replace(",", ".").removesuffix(".")
    return plain if number_in(plain) == number else f"{number:.15g}"
