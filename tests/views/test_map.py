"""The map itself, and the vectors that all of its page's views work on."""

import numpy as np
import pytest

from explorer.text.corpus import read_files
from explorer.views import spec
from explorer.views.headless import ImpatientPage
from explorer.views.layout import Message, Progress
from tests.views.harness import claim, page_after, view, words_of

PARAGRAPH = (
    "The violinist tuned her violin while the rain fell on Zorbville. Her brother made soup, and "
    "the cat slept beside the warm stove until the concert began."
)


def text_of(content):
    return read_files([("a.txt", content.encode())])


@claim("map", "Days of the week")
def test_the_other_days_are_a_weekdays_neighbours(figure):
    days = {"monday", "wednesday", "thursday", "friday", "saturday", "sunday"}
    assert days <= set(dict(figure.panels[0].neighbours))


@claim("map", "The same vectors, by PCA")
def test_pca_keeps_the_list_but_not_the_nearest_dots(figure):
    (panel,) = figure.panels
    order = np.linalg.norm(panel.xy - panel.xy[panel.words.index("violin")], axis=1).argsort()
    assert sum(panel.words[i] in dict(panel.neighbours) for i in order[1:11]) < 5
    assert view("map", word="violin", method="umap").panels[0].neighbours == panel.neighbours


def test_the_map_lists_true_neighbours_and_draws_a_rare_word_on_request(skipgram):
    (panel,) = view("map", word="Oboe").panels
    assert skipgram.row("oboe") > 5_000
    assert panel.neighbours == skipgram.neighbours("oboe")
    assert {"oboe", *dict(panel.neighbours)} <= set(panel.words)


def test_an_unknown_word_gets_near_spellings_and_the_map_stays():
    (message,) = page_after("map", word="elefant").layout.above
    assert isinstance(message, Message)
    assert "elefant is not among the 30,000 words" in message.sentence.text
    assert {"word": "elephant"} in [button.changes for button in message.buttons]
    assert len(view("map", word="elefant").panels[0].words) == 5_000


def test_another_seed_shows_pca_at_once_and_then_the_new_layout():
    address = {"method": "tsne", "seed": "1", "around": "40"}
    page = ImpatientPage(address)
    first = spec.load("map").run(page).panels[0].xy
    (progress,) = (part for part in page.layout.above if isinstance(part, Progress))
    assert progress.doing == "This is PCA while t-SNE is worked out"
    np.testing.assert_array_equal(first, view("map", method="pca", around=40).panels[0].xy)
    assert not np.allclose(view("map", **address).panels[0].xy, first)
    assert not any(isinstance(part, Progress) for part in page_after("map", **address).layout.parts)


def test_an_upload_is_trained_on_and_its_lines_are_quoted(two_topics, two_topics_text, topics):
    figure = view("map", two_topics, method="pca", word="zebrax")
    assert set(dict(figure.panels[0].neighbours[:4])) == set(topics["animal"][1:])
    assert f"zebrax occurs {two_topics_text.count('zebrax')} times" in words_of(figure)
    assert "<mark>zebrax</mark>" in figure.notes[-1].markup


def test_a_paragraph_opens_in_the_bundled_space(skipgram):
    figure = view("map", text_of(PARAGRAPH), word="violin")
    assert figure.panels[0].neighbours[0] == skipgram.neighbours("violin")[0]
    assert len(figure.panels[0].words) < 40
    assert "lack zorbville" in words_of(figure)
    assert "memorise" in words_of(view("map", text_of(PARAGRAPH), method="pca", space="own"))


@pytest.mark.parametrize("kind", range(2), ids=["text", "binary"])
def test_a_download_holds_the_vectors_that_are_shown(kind):
    from explorer.embeddings.files import read_vectors

    download = page_after("map", view="files", model="tiny-gpt").layout.below[1 + kind]
    listed = view("map", model="tiny-gpt", method="pca").panels[0].neighbours
    read_back = read_vectors(download.content()).vectors.neighbours("dog")
    assert dict(read_back) == pytest.approx(dict(listed))
