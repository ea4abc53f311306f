import numpy as np
import pytest

from tests.analysis.textbook import SAM, SAM_TEXT, corpus_of, random_text
from tests.views.harness import claim, says, view, words_of


@claim("counts", "A word that is everywhere")
def test_a_word_in_every_document_weighs_one(figure):
    assert says(figure.notice, "the", "12 of", "12", "1.00")


@claim("counts", "A word that marks a topic")
def test_a_word_in_one_document_weighs_nearly_three(figure):
    assert says(figure.notice, "flour", "1 of", "12", "2.87")


@claim("counts", "Two words used alike")
def test_cat_and_dog_end_with_the_same_row(figure):
    heat = figure.panels[1]
    rows = dict(zip(heat.rows.labels, heat.values.tolist(), strict=True))
    assert figure.frame is figure.frames[-1]
    assert rows["cat"] == rows["dog"] != rows["mat"]


@claim("counts", "Near words count more")
def test_a_word_two_away_adds_a_half(figure):
    heat = figure.panels[1]
    row = dict(zip(heat.columns.labels, heat.values[heat.rows.chosen], strict=True))
    assert (row["cat"], row["sat"]) == (1, 0.5)


@claim("counts", "Two kinds of word")
def test_people_are_near_said_more_often_than_animals(figure):
    heat = figure.panels[0]
    said = dict(
        zip(heat.rows.labels, heat.values[:, heat.columns.labels.index("said")], strict=True)
    )
    assert min(said["he"], said["she"]) > max(said["cat"], said["dog"])


@claim("counts", "Keep only two numbers")
def test_two_numbers_find_other_neighbours(figure):
    usual = view("counts", view="svd", word="ball", step=2)
    assert not set(figure.panels[0].rows.labels[1:3]) & set(usual.panels[0].rows.labels[1:3])


@claim("counts", "A name")
def test_tim_is_near_other_names(figure):
    own_group = [dots.labels for dots in figure.panels[0].dots if dots.colour == "0"]
    assert own_group[0] == ["tim"]
    assert set(own_group[1]) == {"lily", "mia", "lucy", "tom", "sue"}


@claim("counts", "From counts to PPMI")
def test_the_commonest_words_row_fades_under_ppmi(figure):
    ppmi = figure.panels[0].values
    counts = view("counts", **{**figure.settings, "measure": "counts"}).panels[0].values
    assert figure.panels[0].rows.labels[0] == "the"
    assert counts[0].mean() > counts.mean()
    assert ppmi[0].mean() < 0.6 * ppmi.mean()


def test_the_textbooks_corpus_gives_its_own_counts():
    counts = view("counts", SAM, words="I am Sam").panels[0].values
    assert counts.tolist() == [[1, 1, 1], [1, 1, 0], [1, 1, 0]]
    neighbours = [[0, 2, 1], [2, 0, 1], [1, 1, 0]]
    whole = view("counts", SAM, view="ppmi", words="I am Sam", window=1).panels[0].values
    typed = view("counts", view="window", text=SAM_TEXT, window=1, step=13).panels[1].values
    assert whole.tolist() == typed[:3, :3].tolist() == neighbours


def test_svd_does_without_word2vec_on_a_short_text_and_says_so():
    figure = view("counts", SAM, view="svd", rank=3, step=4)
    assert [panel.title for panel in figure.panels] == ["Nearest by SVD, with their cosines"]
    assert "too short to train word2vec" in figure.notice


def test_svd_shows_a_long_row_then_a_short_one_and_a_map_before_any_chart():
    frames = view("counts", SAM, view="svd", word="Sam", rank=3).frames
    long, short, rows, _, _, _ = (frame.panels[0] for frame in frames)
    kinds = [frame.panels[0].kind for frame in frames]
    assert kinds == ["long_row", "long_row", "heat", "plane", "bars", "chart"]
    assert (len(long.values), long.short) == (10, None)
    assert rows.rows.labels[0] == "sam"
    assert short.short.tolist() == rows.values[0].tolist()
    assert f"{np.mean(long.values == 0):.0%} of its numbers are 0" in frames[0].notice.text


@pytest.mark.parametrize("rank", [1, 2, 10])
def test_svd_draws_every_word_of_the_textbook_or_names_the_one_in_its_place(rank):
    for word in [*SAM.counts, "zebra", "green eggs"]:
        figure = view("counts", SAM, view="svd", word=word, rank=rank, step=2)
        shown = figure.panels[0].rows.labels[0]
        assert (f"The picture shows {shown} instead." in words_of(figure)) == (shown != word)
        assert ("saves nothing" in words_of(figure)) == (rank == 10)


def test_tf_idf_is_the_count_times_the_weight_over_the_length():
    counts, weighed, scaled = (
        frame.panels[0].values for frame in view("counts", SAM, words=SAM_TEXT).frames
    )
    idf = np.log(4 / (1 + (counts > 0).sum(axis=1))) + 1
    np.testing.assert_allclose(weighed, counts * idf[:, None])
    np.testing.assert_allclose(scaled, weighed / np.linalg.norm(weighed, axis=0))


def test_words_that_are_left_out_are_named():
    assert says(words_of(view("counts", SAM, words="zebra")), "never", "zebra", "no word")


@pytest.mark.parametrize("seed", range(3))
def test_the_sentence_on_chance_follows_the_ppmi(seed):
    corpus = corpus_of(random_text(seed, sentences=40))
    for row, column in np.ndindex(4, 4):
        figure = view("counts", corpus, view="ppmi", measure="ppmi", row=row, column=column)
        assert ("which is less" in figure.notice) == (figure.panels[0].values[row, column] > 0)


def test_a_common_word_is_said_to_come_first_only_where_it_does():
    corpus = corpus_of("A a a a b.", "A c c.", "A d.")
    said = ["comes first" in view("counts", corpus, column=at, step=1).notice for at in range(3)]
    assert said == [True, False, False]
