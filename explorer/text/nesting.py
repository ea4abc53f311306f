"""How deep lists and tables lie inside one another, in what JSON or TOML gave."""

from itertools import chain


def is_deeper(value: object, levels: int) -> bool:
    """
    >>> is_deeper({"a": [1]}, 1), is_deeper({"a": [1]}, 2)
    (True, False)
    """
    level = [value] if isinstance(value, list | dict) else []
    for _ in range(levels):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        level = [each for each in chain.from_iterable(inside) if isinstance(each, list | dict)]
    return bool(level)
