"""Every page and view, with good input and bad."""

import re

import numpy as np
import pytest

import explorer
from explorer import locations
from explorer.text.corpus import read_files

TABS = {
    "": "",
    "text": "",
    "tokens": "split merges size zipf",
    "ngrams": "next surprise perplexity generate",
    "counts": "tfidf window ppmi svd documents",
    "map": "map cosines analogy axes trust files",
    "compare": "neighbours frequency disagree aligned rare retrain",
    "training": "pairs update play guess",
    "subwords": "pieces shared",
    "next-word": "network onehot pairs toy rivals",
    "positions": "table waves similarity schemes shift order rotation others",
    "masks": "steps edit loss",
    "attention": "heads cell finder off two geometry timelapse",
    "transformer": "inside hand ladder layers generate senses",
    "translation": "steps length rnn",
    "long-context": "patterns cost cell tamper recall accuracy variants today",
    "softmax": "rows cost gradient race",
}
# Training on the larger sample would only be slower.
SMALL = {("text", ""), ("counts", "svd"), ("compare", "retrain")}
VIEWS = [
    (
        page,
        {"tab" if page == "attention" else "view": view} | {"source": "topics"}
        if (page, view) in SMALL
        else {"tab" if page == "attention" else "view": view},
    )
    for page, views in TABS.items()
    for view in views.split() or [""]
]
VARIANTS = [
    *(
        ("attention", {"model": model, "tab": tab})
        for model in ("tiny-bert", "translator")
        for tab in ("heads", "cell", "finder", "off", "two", "geometry")
    ),
    *(("attention", {"combine": each, "merge": "1", "hide": "1"}) for each in ("mean", "rollout")),
    ("attention", {"model": "tiny-bert", "second": "It was happy."}),
    *(
        ("transformer", {"model": model, "view": view})
        for model in ("tiny-bert", "translator")
        for view in ("inside", "layers")
    ),
    *(
        ("training", {"view": view, "objective": each})
        for view in ("update", "play")
        for each in ("negative", "hierarchical")
    ),
    *(
        ("map", {"model": model, "method": "pca", "colour": "frequency"})
        for model in ("fasttext", "counts", "tiny-gpt")
    ),
    ("map", {"around": "30", "method": "pca", "metric": "euclidean"}),
    ("positions", {"view": "others", "scheme": "alibi"}),
    ("softmax", {"view": "gradient", "weights": "exact"}),
]
MANUAL = (locations.ROOT / "docs" / "pages.md").read_text(encoding="utf-8")
TYPED = "text word words with other second only context query a b c x y"
HOSTILE = "<script>alert(1)</script> a<b<c **bold** $x$ :red[x] ![](x) {0} =SUM(A1)"


@pytest.mark.parametrize(("page", "parameters"), VIEWS + VARIANTS, ids=str)
def test_every_view_opens_on_a_picture_with_its_maths_and_code(visit, page, parameters):
    session = visit(page, **parameters).wait()
    assert session.has_picture
    assert "problem" not in session.markup
    assert not session.app.code
    assert [
        name for name in session.figures["address"]["settings"] if f"`{name}`" not in MANUAL
    ] == []
    session.app.session_state["maths"] = session.app.session_state["code"] = True
    session.run()
    assert session.app.latex
    assert all(block.value.startswith(("def ", "@")) for block in session.app.code)
    assert session.app.code


@pytest.mark.parametrize(
    ("page", "parameters"), [each for each in VIEWS if "source" not in each[1]], ids=str
)
def test_a_bad_parameter_falls_back_to_its_default(visit, page, parameters):
    session = visit(page, **parameters, unknown="1")  # Or it might be one of the experiments.
    expected, read = session.text, session.figures["address"]["settings"]
    names = {*read, "presenter", "lesson"} - {*TYPED.split(), *parameters}
    if page == "transformer":
        names -= {"a", "b"}
    for junk in ["nan", "-" + "9" * 30]:
        assert session.go(page, **parameters, **dict.fromkeys(names, junk)).text == expected


@pytest.mark.parametrize("text", ["a", " ", "?! 北海道 🙂", "a" * 3000, HOSTILE], ids=range(5))
def test_any_typed_text_gets_a_picture_or_a_message_and_stays_text(visit, text):
    session = visit("")
    for page, parameters in VIEWS:
        session.go(page, **parameters, method="pca", **dict.fromkeys(TYPED.split(), text))
        assert_sound(session, parameters)


def assert_sound(session, parameters):
    assert session.has_picture or "message" in session.markup or session.app.get("progress"), (
        parameters
    )
    notices = "".join(
        frame["notice"] for frame in session.figures.get("board", {}).get("frames", [])
    )
    assert "<script" not in session.markup + notices
    assert not re.search(r"\bnan\b", session.text + notices), (session.page, parameters)
    assert not any("bold" in each.value for each in [*session.app.markdown, *session.app.latex])


@pytest.mark.parametrize(
    "text",
    [
        "word",
        "word " * 500,
        "x" * 1_000_000,
        HOSTILE * 4,
        "我们去北京。他们也去北京。" * 9,
    ],
    ids=["one word", "repeated", "no space", "markup", "Chinese"],
)
def test_any_upload_gets_a_picture_or_a_message_on_every_page(visit, text):
    session = visit("text", source="topics")
    session.app.session_state["upload"] = read_files(
        [("a.txt", text.encode())]
    )  # Even if too short.
    for page, parameters in VIEWS:
        for space in ["bundled", "own"] if page in ("map", "compare") else [""]:
            session.go(
                page, **parameters | {"source": "upload", "space": space, "method": "pca"}
            ).wait()
            assert_sound(session, parameters)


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
    np.testing.assert_allclose(session.panels[0]["values"], explorer.sinusoidal(5, 3).ravel())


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


@pytest.mark.parametrize("smoothing", ["mle", "add-k"])
def test_generated_text_is_said_to_copy_more_only_when_it_does(visit, smoothing):
    text = visit("ngrams", view="generate", smoothing=smoothing).text
    counts = re.search(r"(\d+) of (\d+) at order 2, and (\d+) of (\d+) at order 5", text)
    low, of_low, high, of_high = map(int, counts.groups())
    copies_more = high / of_high > low / of_low
    assert ("copies more" in text) == copies_more == (smoothing == "mle")
