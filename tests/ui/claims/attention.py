import re

import numpy as np
import pytest

from explorer.ui import bundled
from tests.ui.claims import checks, square


def all_heads(session):
    figure = session.figures["heads"]
    side = len(figure["queries"])
    weights = np.zeros((len(figure["sent"]), side * side), dtype=np.float32)
    weights[:, figure["mask"] == 0] = figure["unmasked"].reshape(len(weights), -1)
    return weights.reshape(figure["layers"], figure["heads"], side, side)


def chosen_head(session):
    figure = session.figures["heads"]
    return all_heads(session)[int(figure["layer"]), int(figure["head"])]


@checks("Check one by hand")
def _(session):
    row = session.panels[0]["values"][9:12]
    assert row.tolist() == pytest.approx([0.14112, -0.98999, 0.00646], abs=5e-6)
    assert round(np.sin(np.radians(3)), 2) == 0.05


@checks("Shrink the base")
def _(session):
    cosines = square(session.panels[0]["values"])
    assert cosines[0, 6] > cosines[0, 3]


@checks("Deep in a long text")
def _(session):
    figure = [panel["values"] for panel in session.panels]
    assert float(re.search(r"is ([\d.]+) times as long", session.text)[1]) > 200
    assert np.ptp(figure[1]) < 0.01
    assert np.abs(figure[2]).max() <= 1


@checks("Take the mask away")
def _(session):
    assert np.triu(square(session.figures["masks"]["weights"]), 1).sum(axis=1).max() > 0.3


@checks("Change the future")
def _(session):
    causal, unmasked = (np.nan_to_num(square(each["values"])) for each in session.panels)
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
    tokens, weights = session.figures["heads"]["queries"], chosen_head(session)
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


@checks("Dog bites man")
def _(session):
    off, on = (square(panel["values"]) for panel in session.panels)
    assert off.min(axis=1).max() < 1e-3 < 0.1 < on.min()


@checks("Break the copying")
def _(session):
    bars = session.panels[2]
    assert bundled.known_head("tiny-gpt", "previous_token") == (0, 0)
    assert (bars["labels"][0], bars["values"][0] < bars["outlines"][0] / 5) == ("·Lily", True)


@checks("Cut a residual")
def _(session):
    bars = session.panels[-1]
    assert bars["labels"][0] == "·tail"
    assert bars["values"][0] < 0.05 < 0.95 < bars["outlines"][0]


def by_hand(session):
    query, keys = (
        np.array(session.figures["hand"][name].split(","), float) for name in ("query", "keys")
    )
    powers = np.exp(keys.reshape(3, 2) @ query / np.sqrt(2))
    return powers / powers.sum(), keys.reshape(3, 2) @ query / np.linalg.norm(
        keys.reshape(3, 2), axis=1
    )


@checks("Copy one value")
def _(session):
    assert by_hand(session)[0][0] > 0.99


@checks("Average two")
def _(session):
    assert by_hand(session)[0] == pytest.approx([0.5, 0.5, 0], abs=1e-4)


@checks("Lengthen a key")
def _(session):
    assert [each.argmax() for each in by_hand(session)] == [1, 0]


@checks("Words change places")
def _(session):
    for heat in (panel for panel in session.panels if panel["kind"] == "heat"):
        written, read = heat["rows"]["labels"], heat["columns"]["labels"]
        at = written.index("·voiture")
        looks = heat["values"].reshape(len(written), -1).argmax(axis=1)[at : at + 2]
        assert (written[at + 1], [read[key] for key in looks]) == ("·rouge", ["·car", "·red"])


@checks("A sentence too long for one vector")
def _(session):
    _, without, attending, _ = re.findall(r"<td>[^<]*</td><td>([^<]*)</td>", session.markup)
    assert ("amis" in without, "amis" in attending) == (False, True)


@checks("Hold the GRU's gate shut")
def _(session):
    assert float(re.search(r"by ([\d.]+) in a GRU", session.text)[1]) > 0.1
