from explorer.text.corpus import read_files
from tests.views.harness import claim, view, words_of
from tests.views.toy_plane import words_beside_their_kind

PARAGRAPH = (
    "The violinist tuned her violin while the rain fell on Zorbville. Her brother made soup, and "
    "the cat slept beside the warm stove until the concert began."
)


@claim("next-word", "A context never seen")
def test_only_the_network_carries_over_to_a_new_context(figure):
    assert "has never seen" in figure.notice
    assert figure.panels[0].labels[0] != "tail" == figure.panels[2].labels[0]


@claim("next-word", "Skip to the end of training")
def test_the_animals_gather(figure):
    assert {"cat", "dog", "fox"} <= words_beside_their_kind(figure.panels[0])


def test_a_view_that_guesses_the_next_word_is_not_given_a_finished_sentence():
    figure = view("next-word", read_files([("a.txt", PARAGRAPH.encode())]), view="rivals")
    assert "go on from “The violinist tuned her violin while the rain fell on”" in words_of(figure)
