"""Words' numbers as a table, in the same form in every view."""

import numpy as np

from explorer.figures.panels import Click, NumberRows
from explorer.shapes import Float
from explorer.views.vectors.controls import ChosenWords

CHOOSE_ROW = [Click("row")]
TABLE_WIDTH = 26


def word_rows(
    words: ChosenWords, values: Float[np.ndarray, "word dim"], title: str, hint: str = ""
) -> NumberRows:
    return NumberRows(
        words.words,
        values,
        headings=ordinals(values.shape[1]),
        limit=colour_limit(values),
        lit=[words.chosen],
        title=title,
        hint=hint,
        width=TABLE_WIDTH,
        clicks=CHOOSE_ROW,
    )


def colour_limit(values: np.ndarray) -> float:
    """Beyond the largest number, so that the colours stay behind the digits."""
    return 1.5 * float(np.abs(values).max())


def ordinals(count: int) -> list[str]:
    """
    >>> ordinals(22)[:4], ordinals(22)[10], ordinals(22)[21]
    (['1st', '2nd', '3rd', '4th'], '11th', '22nd')
    """
    endings = {1: "st", 2: "nd", 3: "rd"}
    return [
        f"{number}th" if number // 10 % 10 == 1 else f"{number}{endings.get(number % 10, 'th')}"
        for number in range(1, count + 1)
    ]
