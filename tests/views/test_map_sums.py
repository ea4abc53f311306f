"""The views that do sums with a few words: cosines, analogies and axes."""

from explorer.text.corpus import read_files
from tests.views.harness import claim, view


@claim("map", "Opposites are neighbours")
def test_opposites_are_closer_than_strangers(figure):
    cosines = figure.panels[0].values
    assert cosines[0, 1] > cosines[0, 4]
    assert cosines[2, 3] > cosines[2, 4]


@claim("map", "King − man + woman")
def test_only_cbow_puts_the_queen_first(figure):
    def answers(figure):
        return [row[0] for row in figure.panels[1].rows if "(given)" not in row[0]]

    assert answers(figure)[0] == "queen"
    by_skipgram = view("map", **{**figure.settings, "model": "skipgram"})
    assert answers(by_skipgram)[:2] == ["throne", "queen"]


def test_an_analogy_falls_back_to_words_that_the_text_has(two_topics_text):
    text = two_topics_text + " He took his hat, and she took her coat." * 20
    settings = view("map", read_files([("book.txt", text.encode())]), view="analogy").settings
    assert [settings[name] for name in "abc"] == ["he", "his", "she"]
