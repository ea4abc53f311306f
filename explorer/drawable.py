"""Letting a value of the library draw itself as the last line of a notebook's cell.

The library knows nothing of figures. So `explorer/__init__.py` hands it the functions that draw.
"""

from collections.abc import Callable
from typing import Any, ClassVar

drawers: dict[str, Callable[[Any], str]] = {}  # Each gives HTML.


class Drawable:
    drawn_by: ClassVar[str]  # Its key in `drawers`.

    def _repr_html_(self) -> str | None:
        """Notebooks call this."""
        return drawers[self.drawn_by](self)
