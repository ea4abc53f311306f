"""What the Streamlit host adds to a view. The views themselves are tested without it."""

import numpy as np
import pytest

import app
from explorer.ui import host
from explorer.views import spec
from tests.sampling import some_pages

HOSTILE = "<script>alert(1)</script> a<b<c **bold** $x$ :red[x] ![](x) {0} =SUM(A1)"
TYPED = "text word words with other second only context query a b c x y"
every_page = pytest.mark.parametrize("path", app.PATHS, ids=lambda path: path or "home")


def assert_shows_its_claim(session, experiment):
    assert experiment.claim in session.press(experiment.label).wait().text
    assert session.address == experiment.settings


def test_the_menu_lists_every_page_under_its_own_title():
    listed = {entry.path: entry.title for entries in app.SECTIONS.values() for entry in entries}
    assert listed == {
        path: spec.load(path).title for path in [*spec.paths(), *spec.WITHOUT_FIGURES]
    }


@some_pages(app.PATHS, *set(app.PATHS) - {"lab"})  # That one's experiment trains two networks.
def test_a_page_has_a_picture_folds_and_an_experiment_that_shows_its_claim(visit, path):
    session = visit(path).wait()
    assert session.has_figure
    assert "problem" not in session.markup
    assert not session.app.code
    session.app.session_state["maths"] = session.app.session_state["code"] = True
    session.run()
    assert session.app.latex
    assert session.app.code
    page = spec.load(path)
    assert_shows_its_claim(session, page.experiments_of(page.views[0])[0])


@pytest.mark.thorough
@every_page
def test_every_experiment_shows_its_claim(visit, path):
    session = visit(path).wait()
    page = spec.load(path)
    for view in page.views:
        experiments = page.experiments_of(view)
        if experiments and view != page.views[0]:
            session.open_tab(view.label).wait()
        for experiment in experiments:
            assert_shows_its_claim(session, experiment)


@some_pages(app.PATHS, "", "map", "compare", "ngrams", "masks", "sentences")
def test_typed_text_reaches_no_markdown(visit, path):
    page, session = spec.load(path), visit("")
    for view in page.views:
        typed = dict.fromkeys(TYPED.split(), HOSTILE)
        session.go(path, **{page.tab_name: view.id}, method="pca", **typed)
        assert session.has_figure or "message" in session.markup or session.app.get("progress")
        assert "<script" not in session.markup
        labels = [button.label for button in session.app.button if "`" not in button.label]
        written = [each.value for each in [*session.app.markdown, *session.app.latex]]
        assert not any("bold" in each for each in [*labels, *written])


def test_a_bad_parameter_falls_back_to_its_default(visit):
    usual = visit("masks", unknown="1")
    junk = dict.fromkeys(["mask", "layer", "token", "view", "presenter", "stop"], "nan")
    session = visit("masks", **junk)
    assert session.frame["notice"] == usual.frame["notice"]
    assert "view=nan" in session.text
    assert "mask=nan" in session.text
    assert "unknown" not in usual.text


def test_a_long_text_is_read_through_a_window_that_slides(visit):
    session = visit("attention", text=" one two three" * 100)
    assert "tokens 1 to 255 of 300" in session.app.slider[0].label
    assert session.set("start", 2).panel["queries"][:2] == ["<start>", "·three"]


def test_the_chosen_cells_arithmetic_is_on_the_page(visit):
    session = visit("positions", length="5", width="3", position="3", column="1")
    assert r"\cos(3\text{ rad}) = \mathbf{-0.98999}" in session.app.latex[0].value


@pytest.mark.parametrize("page", ["map", "compare"])
def test_an_unknown_word_gets_near_spellings(visit, page):
    session = visit(page, word="elefant")
    assert "elefant is not among the 30,000 words" in session.text
    assert session.press("`elephant`").address["word"] == "elephant"


def test_another_seed_shows_pca_at_once_and_then_the_new_layout(visit, empty_cache):
    session = visit("map", method="tsne", seed="1", size="500")
    first = session.panel["xy"][:1000]
    assert "This is PCA while t-SNE is worked out" in session.text
    assert session.sent["address"]["figure"]["settings"]["method"] == "pca"
    assert "You cancelled" in session.press("Cancel").text
    assert not np.allclose(session.press("Start again").wait().panel["xy"][:1000], first)
    assert "This is PCA" not in session.text
    assert session.sent["address"]["figure"]["settings"]["method"] == "tsne"


def test_visitors_who_open_the_same_view_share_one_run_of_it(visit, monkeypatch, empty_cache):
    sessions, runs, run = [visit("") for _ in range(3)], [], host._run
    monkeypatch.setattr(host, "SHARED_SECONDS", 60)

    def note_and_run(page, *others):
        runs.append(page.title)
        return run(page, *others)

    monkeypatch.setattr(host, "_run", note_and_run)
    sessions[0].go("masks", text="We all follow")
    sessions[1].go("masks", text="We all follow", presenter="1")
    assert runs == ["Masks"]
    assert sessions[0].panel["tokens"] == sessions[1].panel["tokens"]
    sessions[2].go("masks", text="I go my own way")
    assert runs == ["Masks", "Masks"]
