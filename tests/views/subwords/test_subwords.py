import re

import pytest

from explorer import InputError
from explorer.text.reading import read_files
from tests.views.harness import claim, view


@claim("subwords", "Misspell a word")
def test_only_fasttext_finds_the_word_that_was_meant(figure):
    assert "hospital" in figure.panels[1].labels
    assert figure.notice.endswith("has no answer.")


@claim("subwords", "Invent a science")
def test_an_ending_places_an_invented_word(figure):
    assert sum(word.endswith("ology") for word in figure.panels[1].labels) >= 5


@claim("subwords", "Spelling is not meaning")
def test_shared_letters_pull_words_together(figure):
    plain = view("map", view="cosines", words="mountain fountain").panels[0].values[0, 1]
    assert float(re.search(r"cosine of (\d\.\d+)", figure.notice)[1]) > plain + 0.1


@claim("subwords", "Two forms of one verb")
def test_two_forms_of_a_verb_share_its_stem(figure):
    for panel in figure.panels:
        shared = {run.name for run in panel.runs if run.value}
        assert shared == {"<wa", "wal", "alk", "<wal", "walk", "<walk"}


@pytest.mark.parametrize("word", ["a", "her", "banana", "internationalisation"])
@pytest.mark.parametrize("tab", ["pieces", "shared"])
def test_each_piece_lies_under_its_own_letters_and_on_no_other_piece(tab, word):
    panel = view("subwords", view=tab, word=word).panels[0]
    covered = []
    for run in panel.runs:
        places = range(run.start, run.start + run.length)
        assert run.is_named or "".join(panel.letters[at] for at in places) == run.name
        covered += [(run.line, at) for at in places]
    assert len(covered) == len(set(covered))


def test_word2vec_answers_for_a_word_that_it_knows(skipgram):
    figure = view("subwords", word="elephant")
    assert figure.panels[2].labels[0] == skipgram.neighbours("elephant", 1)[0][0]
    assert "no answer" not in figure.notice


@pytest.mark.parametrize(
    ("word", "standing"),
    [
        ("zebrax", "is in the vocabulary"),
        ("otterixes", "occurs once in the text, too seldom"),
        ("lemurixes", "never occurs in the text"),
    ],
)
def test_a_word_too_rare_to_train_on_is_not_called_unseen(two_topics_text, word, standing):
    corpus = read_files([("a.txt", f"{two_topics_text} Two otterixes swam.".encode())])
    assert view("subwords", corpus, word=word).notice.startswith(f"{word} {standing}")


@pytest.mark.parametrize("word", ["", "two words", "x" * 25])
def test_anything_but_one_word_is_refused(word):
    with pytest.raises(InputError, match="one word in each box"):
        view("subwords", word=word)
