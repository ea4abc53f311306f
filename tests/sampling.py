"""A sweep is sampled by `make test`, and `make test-thorough` runs the rest of it."""

import pytest


def sampled(cases, *usual):
    """The cases for `parametrize`, of which all but the usual ones are marked thorough."""
    assert all(each in cases for each in usual)
    marks = {True: (), False: pytest.mark.thorough}
    return [pytest.param(each, marks=marks[each in usual]) for each in cases]


def some_pages(paths, *usual):
    return pytest.mark.parametrize("path", sampled(paths, *usual), ids=lambda path: path or "home")
