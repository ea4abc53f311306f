"""/self-attention on a model that was trained here, in another language."""

from functools import cache

import numpy as np
import pytest

import explorer
from explorer.text.reading import read_files
from explorer.views import spec
from explorer.views.headless import HeadlessPage
from explorer.views.own_model import OwnModel
from tests.views.harness import view, words_of


@cache
def trained(**settings):
    text = " ".join(f"Вчера {n} рыжих собак бежали домой." for n in range(60))
    corpus = read_files([("a.txt", text.encode())])
    return explorer.train_transformer(corpus, steps=1, progress=False, **settings)


def with_own(decoder, **address):
    own = OwnModel(str(id(decoder)), decoder, "file", "from a.zip")
    page = HeadlessPage({"model": "own", **address}, own_model=own)
    return spec.load("self-attention").run(page)


@pytest.mark.parametrize("positions", ["rotary", "learned"])
def test_the_picture_has_the_models_own_weights_on_a_sentence_of_its_language(positions):
    decoder = trained(positions=positions)
    figure = with_own(decoder, layer="1", head="2")
    (picture,) = figure.panels
    assert "your model" in figure.caption
    assert decoder.example.startswith(figure.settings["text"])
    assert "English" not in words_of(figure)

    own = decoder.trace(figure.settings["text"]).maps["self"]
    np.testing.assert_allclose(picture.matrix("weights").values, own.weights[1, 2], atol=1e-5)
    scored = picture.matrix(picture.matrix("scores").sources[0])
    np.testing.assert_allclose(scored.values, own.queries[1, 2, :, :4], atol=1e-5)
    assert ("Turn" in [frame.label for frame in figure.frames]) == (positions == "rotary")


def test_a_turned_number_can_be_worked_out_from_the_drawn_ones():
    frames = with_own(trained(positions="rotary")).frames
    (picture,) = frames[0].panels
    before, after = picture.matrix("k").values, picture.matrix("turned_k")
    x, y, angle = before[:, 2], before[:, 3], after.angles[:, 2]
    assert after.values[:, 2] == pytest.approx(x * np.cos(angle) - y * np.sin(angle), abs=1e-5)
    assert after.values[:, 3] == pytest.approx(y * np.cos(angle) + x * np.sin(angle), abs=1e-5)
    for (panel,) in (frame.panels for frame in frames[1:-1]):
        assert panel.matrix(panel.equation[-1]).step == panel.step


@pytest.mark.parametrize(("heads", "drawn"), [(1, ["weights"]), (8, [0, 1, 2, "weights"])])
def test_one_head_or_many_are_drawn_with_the_chosen_one_among_them(heads, drawn):
    frames = with_own(trained(heads=heads), head=str(heads - 1)).frames
    (frame,) = (frame for frame in frames if frame.label == "Several heads")
    shown = [term.removeprefix("weights ") for term in frame.panels[0].equation[:-1:2]]
    assert shown == list(map(str, drawn))
    assert ("single head" in frame.notice.text) == (heads == 1)


def test_a_link_to_someone_elses_model_says_what_stands_in():
    assert "do not travel" in words_of(view("self-attention", model="own"))


def test_the_ladder_climbs_to_a_rotary_decoders_own_weights():
    decoder = trained(positions="rotary")
    figure = with_own(decoder, view="ladder", text="рыжих собак бежали", token="2", layer="1")
    own = decoder.trace("рыжих собак бежали").maps["self"]
    mean, _, unscaled, scaled, heads = (frame.panels[0] for frame in figure.frames)
    assert mean.weights[0, :4] == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0])
    assert unscaled.scores == pytest.approx(4 * scaled.scores, abs=1e-5)
    np.testing.assert_allclose(heads.weights, own.weights[1, :, 2], atol=1e-5)
    assert "hides later" in figure.notice
