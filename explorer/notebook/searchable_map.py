"""A map of words that carries every word's neighbours, so the browser can search it alone."""

from dataclasses import dataclass

import numpy as np
from jaxtyping import Float, Int

from explorer.figures.word_map import WordMap


@dataclass(frozen=True, kw_only=True)
class SearchableMap(WordMap):
    nearest: Int[np.ndarray, "word rank"]  # Places in `words`.
    cosines: Float[np.ndarray, "word rank"]
