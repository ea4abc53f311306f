import numpy as np
import pytest

from explorer.text.portions import MOST_VALUES, Portion, at_random, by_place, divisions_of
from explorer.text.reading import read_files
from explorer.text.vocabulary import encode
from tests.analysis.textbook import corpus_of, random_text


def table(**columns):
    """Each row's text names its number, in two sentences."""
    rows = zip(*columns.values(), strict=True)
    lines = [
        ",".join([f"This is the long review numbered {number}. It ends here.", *map(str, cells)])
        for number, cells in enumerate(rows)
    ]
    return read_files([("t.csv", "\n".join([",".join(["text", *columns]), *lines]).encode())])


def rows_in(corpus, division, group):
    return sorted({corpus.document_of(n) for n in np.flatnonzero(division.groups == group)})


@pytest.mark.parametrize("seed", range(3))
def test_a_portion_is_numbered_as_its_sentences_alone_would_be(seed):
    corpus = corpus_of(random_text(seed, 60))
    kept = np.random.default_rng(seed).random(len(corpus.lines)) < 0.4
    sentences = [words for words, is_kept in zip(corpus.sentences, kept, strict=True) if is_kept]
    text = Portion(corpus, kept).encode()
    expected = encode(sentences)
    assert [text.words[n] for n in text.ids] == [expected.words[n] for n in expected.ids]
    assert text.bounds.tolist() == expected.bounds.tolist()
    assert text.counts.tolist() == expected.counts.tolist()


def test_a_portion_finds_only_its_own_lines():
    corpus = corpus_of("A cat, a cat. A dog. The cat. No cat.")
    portion = Portion(corpus, np.array([True, True, False, True]))
    assert portion.sentences_with("cat").tolist() == [0, 3]
    assert portion.sentences_with("hen").tolist() == []
    assert portion.digest != Portion.whole(corpus).digest


def test_files_come_first_and_keep_their_sentences():
    files, *others = divisions_of(corpus_of("One. Two.", "Three.", "Four. Five."))
    assert (files.names, files.groups.tolist()) == (["0.txt", "1.txt", "2.txt"], [0, 0, 1, 2, 2])
    assert [each.id for each in others] == ["half", "random"]


def test_a_column_divides_rows_by_value_and_leaves_blank_cells_out():
    corpus = table(stars=[1, 5, 5, "", 5, 1], shop=["x"] * 6)
    stars, *others = divisions_of(corpus)
    assert stars.names == ["stars = 5", "stars = 1"]
    assert [rows_in(corpus, stars, group) for group in (0, 1, -1)] == [[1, 2, 4], [0, 5], [3]]
    assert [each.id for each in others] == ["half", "random"]


def test_many_numbers_are_divided_at_their_median_and_many_names_are_cut_with_a_note():
    corpus = table(
        year=range(1900, 2000),
        town=[f"t{n % 40}" for n in range(100)],
        code=[f"c{n}" for n in range(100)],
    )
    town, year, _, _ = divisions_of(corpus)
    assert year.names == ["year up to 1949", "year above 1949"]
    assert rows_in(corpus, year, 1) == list(range(50, 100))
    assert len(town.names) == MOST_VALUES
    assert "40 values" in town.left_out


def test_many_dates_are_divided_at_their_median_and_spellings_of_one_label_are_one_group():
    days = [f"{day}.{month}.2024" for day in range(1, 21) for month in (3, 11)]
    corpus = table(sent=days, shop=["North", "north", "North", "South"] * 10)
    shop, sent, _, _ = divisions_of(corpus)
    assert shop.names == ["shop = North", "shop = South"]
    assert sent.names[0] == "sent up to 20.3.2024"
    assert rows_in(corpus, sent, 0) == list(range(0, 40, 2))


def test_a_median_that_is_the_largest_value_still_leaves_two_groups():
    corpus = table(score=[*range(40), *[99] * 60])
    assert divisions_of(corpus)[0].names == ["score up to 39", "score above 39"]


def test_the_halves_of_a_book_go_by_words_and_not_by_sentences():
    corpus = corpus_of("One two three four five six. Stop! Stop! Stop! Stop!")
    assert by_place(corpus).groups.tolist() == [0, 1, 1, 1, 1]


def test_dealing_keeps_each_paragraph_whole_and_follows_the_seed():
    corpus = corpus_of("It begins. It ends.\n\n" * 40)
    heaps = at_random(corpus, seed=0).groups.reshape(40, 2)
    assert (heaps[:, 0] == heaps[:, 1]).all()
    assert heaps[:, 0].sum() == 20
    assert heaps.ravel().tolist() != at_random(corpus, seed=1).groups.tolist()
