import numpy as np

from tests.ui.claims import checks


@checks("Ask soon")
def _(session):
    assert session.panels[2]["values"].min() > 0.9


@checks("Ask much later")
def _(session):
    assert (session.panels[2]["values"] > 0.5).tolist() == [False, False, False, True]


@checks("Freeze the state")
def _(session):
    harm = session.panels[0]["values"]
    assert np.abs(harm[:2]).max() < 1e-4 < 0.005 < harm[2:].mean()


@checks("A common word in a tree")
def _(session):
    balanced, huffman = session.panels[1]["values"][2:4]
    assert huffman <= balanced / 2


@checks("A rare word in a tree")
def _(session):
    balanced, huffman = session.panels[1]["values"][2:4]
    assert huffman > balanced
    assert "UNK" not in session.frame["notice"]
