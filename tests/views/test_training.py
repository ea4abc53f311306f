from tests.views.harness import claim
from tests.views.toy_plane import words_beside_their_kind


@claim("training", "A wider window")
def test_skipgram_makes_six_examples_where_cbow_makes_one(figure):
    assert [len(table.rows) for table in figure.panels[1:]] == [1, 6]


@claim("training", "Score only a few words")
def test_negative_sampling_scores_at_most_four_words(figure):
    assert 2 <= len(figure.panels[1].labels) <= 4 < len(figure.panels[0].rows.labels)


@claim("training", "Skip to the end")
def test_every_kind_of_word_gathers(figure):
    assert figure.frame.label == "Update 3,000"
    assert len(words_beside_their_kind(figure.panels[0])) == 12
