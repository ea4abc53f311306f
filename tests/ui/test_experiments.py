"""Press every "Try this" button, and check its claim against what the page then draws."""

import re

import numpy as np
import pytest

from explorer.embeddings import comparison
from explorer.embeddings.store import load_embedding
from explorer.ui import bundled, experiments

PAGES = {
    "": experiments.HOME,
    "text": experiments.TEXT,
    "map": experiments.MAP,
    "compare": experiments.COMPARE,
    "positions": experiments.POSITIONS,
    "masks": experiments.MASKS,
    "attention": experiments.HEADS,
}
CHECKS = {}


def checks(label):
    return lambda check: CHECKS.setdefault(label, check)


@pytest.mark.parametrize(
    ("page", "experiment"),
    [pytest.param(page, each, id=each.label) for page in PAGES for each in PAGES[page]],
)
def test_the_claim_holds(visit, page, experiment):
    session = visit(page).wait().press(experiment.label).wait()
    assert experiment.claim in session.text
    CHECKS[experiment.label](session)


def square(values):
    side = round(len(values) ** 0.5)
    return values.reshape(side, side)


def looks_at_and_expects(session):
    figure = session.figures["arcs"]
    key = square(figure["weights"])[-1].argmax()
    return figure["tokens"][key], figure["predictions"][-1]["guesses"][0][0]


def all_heads(session):
    figure = session.figures["heads"]
    side = len(figure["keys"])
    return figure["weights"].reshape(figure["layers"], figure["heads"], side, side)


def chosen_head(session):
    figure = session.figures["heads"]
    return all_heads(session)[int(figure["layer"]), int(figure["head"])]


def shared(session):
    return sum(each["other_rank"] <= 10 for each in session.figures["rankings"]["sides"][0]["list"])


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
        assert "dad" in dict(session.figures["map"]["neighbours"])


@checks("Days of the week")
def _(session):
    days = {"monday", "wednesday", "thursday", "friday", "saturday", "sunday"}
    assert days <= set(dict(session.figures["map"]["neighbours"]))


@checks("Opposites are neighbours")
def _(session):
    cosines = square(session.figures["matrix"]["0"])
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


@checks("Check one by hand")
def _(session):
    row = session.figures["matrix"]["0"][9:12]
    assert row.tolist() == pytest.approx([0.14112, -0.98999, 0.00646], abs=5e-6)
    assert round(np.sin(np.radians(3)), 2) == 0.05


@checks("Shrink the base")
def _(session):
    cosines = square(session.figures["matrix"]["0"])
    assert cosines[0, 6] > cosines[0, 3]


@checks("Deep in a long text")
def _(session):
    figure = session.figures["matrix"]
    assert float(re.search(r"is ([\d.]+) times as long", session.text)[1]) > 200
    assert np.ptp(figure["1"]) < 0.01
    assert np.abs(figure["2"]).max() <= 1


@checks("Take the mask away")
def _(session):
    assert np.triu(square(session.figures["masks"]["weights"]), 1).sum(axis=1).max() > 0.3


@checks("Change the future")
def _(session):
    causal, unmasked = (np.nan_to_num(square(session.figures["matrix"][i])) for i in "01")
    assert not causal[:7].any()
    assert causal[7:].any()
    assert unmasked[:7].any(axis=1).all()


@checks("Padding is not causal")
def _(session):
    padded = square(session.figures["masks"]["weights"])
    unpadded = square(session.set("mask", "bidirectional").figures["masks"]["weights"])
    assert not padded[:, -3:].any()
    np.testing.assert_allclose(padded[:-3, :-3], unpadded, atol=1e-4)


@checks("A window of three")
def _(session):
    seen = square(session.figures["masks"]["weights"]) > 0
    for query in range(2, len(seen)):
        assert np.flatnonzero(seen[query]).tolist() == [query - 2, query - 1, query]


@checks("The previous-token head")
def _(session):
    assert np.diagonal(chosen_head(session), -1).mean() > 0.5


@checks("The induction head")
def _(session):
    tokens, weights = session.figures["heads"]["keys"], chosen_head(session)
    repeats = [query for query, token in enumerate(tokens) if tokens.index(token) < query]
    assert len(repeats) == 5
    assert all(weights[q].argmax() == tokens.index(tokens[q]) + 1 for q in repeats)


@checks("“it” cannot see ahead")
def _(session):
    figure, tired = session.figures["heads"], all_heads(session)
    it = int(figure["token"])
    assert figure["queries"][it] == "·it"
    wide = all_heads(session.set("text", session.address["text"].replace("tired", "wide")))
    np.testing.assert_allclose(tired[..., it, : it + 1], wide[..., it, : it + 1], atol=1e-5)
