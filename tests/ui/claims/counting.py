import re

import numpy as np

from tests.ui.claims import checks, kinds_gather, square


@checks("No merges at all")
def _(session):
    assert session.panels[2]["under"] == [str(byte) for byte in b"happy dog"]


@checks("Another script")
def _(session):
    assert (set(session.panels[0]["under"]), len(session.panels[2]["under"])) == ({"?"}, 9)


@checks("A few words do most of the work")
def _(session):
    assert int(re.search(r"cover (\d+)%", session.text)[1]) > 50


@checks("One unseen pair")
def _(session):
    plain, smoothed = (panel["values"] for panel in session.panels)
    assert (np.isinf(plain).any(), np.isfinite(smoothed).all()) == (True, True)


@checks("An unseen context")
def _(session):
    assert "tree ate never occurs, so every probability after it is 0 ÷ 0" in session.text


@checks("Add one to everything")
def _(session):
    assert session.panels[1]["values"][-1] > 0.5


@checks("A word that is everywhere")
def _(session):
    assert re.search(
        r"the occurs .* in 12 of the 12 documents, so each use weighs 1.00", session.text
    )


@checks("From counts to PPMI")
def _(session):
    ppmi = square(session.panels[0]["values"])
    counts = square(session.set("measure", "counts").panels[0]["values"])
    assert counts[0].mean() > counts.mean()
    assert ppmi[0].mean() < 0.6 * ppmi.mean()


@checks("Find the recipe")
def _(session):
    assert session.panels[1]["labels"][0] == "baking"


@checks("A context never seen")
def _(session):
    assert "has never seen" in session.text
    assert session.panels[0]["labels"][0] != "tail" == session.panels[2]["labels"][0]


@checks("Skip to the end of training")
def _(session):
    assert kinds_gather(session)[0]
