import re

import numpy as np

from explorer.ui import bundled
from tests.ui.claims import checks, square


def looks_at_and_expects(session):
    figure = session.figures["arcs"]
    key = square(figure["weights"])[-1].argmax()
    return figure["tokens"][key], figure["predictions"][-1]["guesses"][0][0]


@checks("Change the name")
def _(session):
    assert looks_at_and_expects(session) == ("·Ben", "·Ben")


@checks("Invent a name")
def _(session):
    tokens = session.figures["arcs"]["tokens"]
    second_piece = tokens[tokens.index("·Z") + 1]
    assert "orbo".startswith(second_piece)
    assert looks_at_and_expects(session) == (second_piece, second_piece)


@checks("Look one step back")
def _(session):
    assert np.diagonal(square(session.figures["arcs"]["weights"]), -1).min() > 0.5


@checks("A text too small to learn from")
def _(session):
    assert bundled.sample("topics").size < 20_000
    for first, last in re.findall(r"from (\d\.\d+) to (\d\.\d+)", session.text)[:2]:
        assert float(last) < float(first)
    assert "memorising" in session.text


@checks("A text large enough")
def _(session):
    for model in ("cbow", "skipgram"):
        session.go("map", source="stories", method="pca", word="mom", model=model)
        assert "mommy" in dict(session.figures["map"]["neighbours"])
