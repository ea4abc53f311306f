import numpy as np
import pytest

from explorer.embeddings.vectors import Vectors
from explorer.views.map.analysis.word_axes import place_on_axes

COMPASS = Vectors(
    ["west", "east", "south", "north", "town"],
    np.array([[-1.0, 0], [2, 0], [0, -1], [0, 5], [3, -4]]),
)


def test_a_worked_example():
    result = place_on_axes(COMPASS, ["town"], [("west", "east")], [("south", "north")])
    np.testing.assert_allclose(result.xy, [[0.6, -0.8]])
    assert result.between_axes == pytest.approx(0)


def test_a_word_lies_on_the_side_of_the_end_that_it_is_more_like(skipgram):
    words = skipgram.words[100:300]
    result = place_on_axes(skipgram, words, [("he", "she")], [("poor", "rich")])
    cosines = skipgram.cosines(["he", "she", *words])
    np.testing.assert_array_equal(result.xy[:, 0] > 0, cosines[1, 2:] > cosines[0, 2:])
