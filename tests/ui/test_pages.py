"""Every page and view, with good input and bad."""

import numpy as np
import pytest

import explorer

VIEWS = [
    ("", {}),
    ("text", {"source": "topics"}),
    *(("map", {"view": view}) for view in ("map", "cosines")),
    *(("compare", {"view": view}) for view in ("neighbours", "frequency", "disagree")),
    *(
        ("positions", {"view": view})
        for view in ("table", "waves", "similarity", "schemes", "shift")
    ),
    *(("masks", {"view": view}) for view in ("steps", "edit", "loss")),
    ("attention", {}),
]
PARAMETERS = (
    "source model method size seed camera cluster view space k among length width base position "
    "column before after pair sentence sentences start token layer head mask stage edit role walk "
    "overlay presenter"
)
HOSTILE = "<script>alert(1)</script> a<b<c **bold** $x$ :red[x] ![](x) {0} =SUM(A1)"


def has_picture(session):
    figures = set(session.figures) - {"address"}
    return bool(figures or session.app.get("vega_lite_chart") or "<table" in session.markup)


@pytest.mark.parametrize(("page", "parameters"), VIEWS, ids=str)
def test_every_view_opens_on_a_picture_with_its_maths_and_code(visit, page, parameters):
    session = visit(page, **parameters).wait()
    assert has_picture(session)
    assert "problem" not in session.markup
    assert not session.app.code
    session.app.session_state["maths"] = session.app.session_state["code"] = True
    session.run()
    assert session.app.latex
    assert all(block.value.startswith("def ") for block in session.app.code)
    assert session.app.code


@pytest.mark.parametrize("junk", ["nan", "-7", "9" * 30, "<b>"])
@pytest.mark.parametrize("page", ["", "map", "compare", "positions", "masks", "attention"])
def test_a_bad_parameter_falls_back_to_its_default(visit, page, junk):
    session = visit(page)
    expected = session.text
    assert session.go(page, **dict.fromkeys(PARAMETERS.split(), junk)).text == expected


@pytest.mark.parametrize("text", ["a", " ", "?!", "北海道 🙂", "a" * 3000, HOSTILE], ids=range(6))
def test_any_typed_text_gets_a_picture_or_a_message_and_stays_text(visit, text):
    session = visit("")
    for page, parameters in VIEWS:
        session.go(page, **parameters, text=text, word=text, words=text, **{"with": text})
        assert has_picture(session) or "message" in session.markup, (page, parameters)
        assert "<script" not in session.markup
        assert not any("bold" in each.value for each in [*session.app.markdown, *session.app.latex])


@pytest.mark.parametrize(
    "text",
    [
        "word",
        "word " * 500,
        "qzx vbn " * 40,
        "x" * 100_000,
        HOSTILE * 4,
        "我们去北京。他们也去北京。" * 9,
    ],
    ids=["one word", "repeated", "two words", "no space", "markup", "Chinese"],
)
def test_any_upload_gets_a_picture_or_a_message_on_every_page(visit, text):
    session = visit("text", source="topics").paste(text).wait()
    for page, parameters in VIEWS:
        for space in ["bundled", "own"] if page in ("map", "compare") else [""]:
            session.go(page, **parameters | {"source": "upload", "space": space, "method": "pca"})
            assert has_picture(session) or "message" in session.markup, (page, parameters)
            assert "<script" not in session.markup


def test_the_home_page_draws_the_models_own_weights_and_guesses(visit, gpt):
    figure = visit("").set("text", "Sue saw Ben. Sue saw").figures["arcs"]
    trace = gpt.trace("Sue saw Ben. Sue saw")
    heads = trace.maps["self"].weights.reshape(16, -1)
    assert any(np.array_equal(figure["weights"], head) for head in heads)
    assert figure["predictions"][-1]["guesses"][0] == ["·Ben", gpt.predict(trace)[-1].guesses[0][1]]


def test_a_long_text_is_read_through_a_window_that_slides(visit):
    session = visit("attention", text=" one two three" * 100)
    assert "tokens 1 to 255 of 300" in session.app.slider[0].label
    assert session.set("start", 2).figures["heads"]["queries"][:2] == ["<start>", "·three"]


def test_the_chosen_cells_arithmetic_is_on_the_page(visit):
    session = visit("positions", length="5", width="3", position="3", column="1")
    assert r"\cos(3\text{ rad}) = \mathbf{-0.98999}" in session.app.latex[0].value
    np.testing.assert_allclose(session.figures["matrix"]["0"], explorer.sinusoidal(5, 3).ravel())


def test_the_map_lists_true_neighbours_and_draws_a_rare_word_on_request(visit, skipgram):
    figure = visit("map").set("word", "Oboe").figures["map"]
    assert skipgram.row("oboe") > 5_000
    assert figure["neighbours"] == [list(pair) for pair in skipgram.neighbours("oboe")]
    assert {"oboe", *dict(figure["neighbours"])} <= set(figure["words"])


@pytest.mark.parametrize("page", ["map", "compare"])
def test_an_unknown_word_gets_near_spellings(visit, page):
    session = visit(page, word="elefant")
    assert "elefant is not among the 30,000 words" in session.text
    assert session.press("`elephant`").address["word"] == "elephant"


def test_another_seed_shows_pca_at_once_and_then_the_new_layout(visit):
    session = visit("map", method="tsne", seed="1", size="500")
    first = session.figures["map"]["xy"][:1000]
    assert "This is PCA while t-SNE is worked out" in session.text
    assert "You cancelled" in session.press("Cancel").text
    assert not np.allclose(session.press("Start again").wait().figures["map"]["xy"], first)
    assert "This is PCA" not in session.text
