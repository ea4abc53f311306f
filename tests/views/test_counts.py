import re

import numpy as np
import pytest

from explorer import InputError
from tests.analysis.textbook import SAM, SAM_TEXT, corpus_of, random_text
from tests.views.harness import claim, view, words_of


@claim("counts", "A word that is everywhere")
def test_a_word_in_every_document_weighs_one(figure):
    assert re.search(
        r"the occurs .* in 12 of the 12 documents, so each use weighs 1.00", figure.notice
    )


@claim("counts", "From counts to PPMI")
def test_the_commonest_words_row_fades_under_ppmi(figure):
    ppmi = figure.panels[0].values
    counts = view("counts", **{**figure.settings, "measure": "counts"}).panels[0].values
    assert figure.panels[0].rows.labels[0] == "the"
    assert counts[0].mean() > counts.mean()
    assert ppmi[0].mean() < 0.6 * ppmi.mean()


@claim("counts", "Find the recipe")
def test_flour_and_oven_find_baking(figure):
    assert figure.panels[1].labels[0] == "baking"


def test_the_textbooks_corpus_gives_its_own_counts():
    counts = view("counts", SAM, words="I am Sam").panels[0].values
    assert counts.tolist() == [[1, 1, 1], [1, 1, 0], [1, 1, 0]]
    neighbours = [[0, 2, 1], [2, 0, 1], [1, 1, 0]]
    whole = view("counts", SAM, view="ppmi", words="I am Sam", window=1).panels[0].values
    typed = view("counts", view="window", text=SAM_TEXT, window=1, step=13).panels[1].values
    assert whole.tolist() == typed[:3, :3].tolist() == neighbours


def test_svd_does_without_word2vec_on_a_short_text_and_says_so():
    figure = view("counts", SAM, view="svd", rank=3)
    assert [panel.title for panel in figure.panels[2:]] == ["Nearest by SVD"]
    assert "too short to train word2vec" in words_of(figure)


def test_a_search_names_the_words_that_it_lacks_and_a_match_without_its_word():
    text = words_of(view("counts", view="documents", query="physician and illness"))
    assert "The text never has physician. The search is only for and, illness." in text
    assert "though it never has illness and medicine does" in text
    assert "means little" in view("counts", view="documents", query="the physician").notice
    with pytest.raises(InputError, match="never has physician"):
        view("counts", view="documents", query="physician")


def test_words_that_are_left_out_are_named():
    assert "never has zebra. With no word to show" in words_of(view("counts", SAM, words="zebra"))


@pytest.mark.parametrize("seed", range(3))
def test_the_sentence_on_chance_follows_the_ppmi(seed):
    corpus = corpus_of(random_text(seed, sentences=40))
    for row, column in np.ndindex(4, 4):
        figure = view("counts", corpus, view="ppmi", measure="ppmi", row=row, column=column)
        assert ("which is less" in figure.notice) == (figure.panels[0].values[row, column] > 0)


def test_a_common_word_is_said_to_come_first_only_where_it_does():
    corpus = corpus_of("A a a a b.", "A c c.", "A d.")
    said = ["comes first" in view("counts", corpus, column=at).notice for at in range(3)]
    assert said == [True, False, False]
