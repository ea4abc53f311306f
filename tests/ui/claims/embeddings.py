import re

import numpy as np

from explorer.embeddings import comparison
from explorer.embeddings.store import load_embedding
from explorer.ui import bundled
from tests.ui.claims import checks, kinds_gather, square


def shared(session):
    return sum(each["other_rank"] <= 10 for each in session.figures["rankings"]["sides"][0]["list"])


@checks("Days of the week")
def _(session):
    days = {"monday", "wednesday", "thursday", "friday", "saturday", "sunday"}
    assert days <= set(dict(session.figures["map"]["neighbours"]))


@checks("Opposites are neighbours")
def _(session):
    cosines = square(session.panels[0]["values"])
    assert cosines[0, 1] > cosines[0, 4]
    assert cosines[2, 3] > cosines[2, 4]


@checks("The same vectors, by PCA")
def _(session):
    figure = session.figures["map"]
    points = figure["xy"].reshape(-1, 2)
    order = np.linalg.norm(points - points[figure["words"].index("violin")], axis=1).argsort()
    assert sum(figure["words"][i] in dict(figure["neighbours"]) for i in order[1:11]) < 5
    assert session.set("method", "umap").figures["map"]["neighbours"] == figure["neighbours"]


@checks("Where they agree")
def _(session):
    assert shared(session) >= 8


@checks("Where they part")
def _(session):
    cbow, skipgram = (side["list"] for side in session.figures["rankings"]["sides"])
    assert shared(session) == 0
    assert {"succeed", "cause"} <= {each["word"] for each in cbow}
    assert {"vocalist", "guitarist"} <= {each["word"] for each in skipgram}


@checks("Does frequency matter?")
def _(session):
    cbow, skipgram = map(load_embedding, ("cbow", "skipgram"))
    overlaps, counts = comparison.overlap(cbow.neighbours, skipgram.neighbours), cbow.vectors.counts
    rarest = overlaps[counts < 64].mean()
    assert f"{rarest:.1f} for the rarest" in session.text
    assert rarest < overlaps[(counts > 2_000) & (counts < 5_000)].mean() - 0.5


@checks("King − man + woman")
def _(session):
    def answers():
        return [row[0] for row in session.panels[1]["rows"] if "(given)" not in row[0]]

    assert answers()[0] == "queen"
    session.set("model", "skipgram")
    assert answers()[:2] == ["throne", "queen"]


@checks("A wider window")
def _(session):
    assert [len(table["rows"]) for table in session.panels[1:]] == [1, 6]


@checks("Score only a few words")
def _(session):
    assert 2 <= len(session.panels[1]["labels"]) <= 4 < len(session.panels[0]["rows"]["labels"])


@checks("Skip to the end")
def _(session):
    assert session.frame["label"] == "Update 3,000"
    assert kinds_gather(session).all()


@checks("Misspell a word")
def _(session):
    assert "hospital" in session.panels[2]["labels"]
    assert session.panels[3]["headings"] == ["No answer"]


@checks("Invent a science")
def _(session):
    assert sum(word.endswith("ology") for word in session.panels[2]["labels"]) >= 5


@checks("Spelling is not meaning")
def _(session):
    plain = bundled.embedding("skipgram").vectors.cosines(["mountain", "fountain"])[0, 1]
    assert float(re.search(r"cosine of (\d\.\d+)", session.text)[1]) > plain + 0.1
