"""A program is told when `figure` gives other numbers than it asked for."""

import pytest

import explorer


@pytest.mark.parametrize("value", ["model=distilgtp2", "layer=99"])
def test_a_value_that_gave_way_to_the_default_is_warned_of(value):
    with pytest.warns(UserWarning, match=value):
        figure = explorer.figure(f"/attention?{value}")
    assert figure.notice == explorer.figure("/attention").notice
