import re

import pytest

from tests.analysis.textbook import SAM, SAM_TEXT, corpus_of, random_text
from tests.views.harness import claim, says, view, words_of


@claim("tokens", "No merges at all")
def test_without_merges_the_tokens_are_bytes(figure):
    assert figure.panels[2].under == [str(byte) for byte in b"happy dog"]


@claim("tokens", "Another script")
def test_bpe_spells_words_that_have_no_id(figure):
    assert set(figure.panels[0].under) == {"?"}
    assert len(figure.panels[2].under) == 9


@claim("tokens", "A few words do most of the work")
def test_a_hundred_words_cover_half_of_the_text(figure):
    assert int(re.search(r"cover (\d+)%", figure.notice)[1]) > 50


@claim("tokens", "Only ten words")
def test_ten_words_cover_a_fifth_of_the_text(figure):
    assert int(re.search(r"cover (\d+)%", figure.notice)[1]) > 20


@claim("tokens", "Watch a word form")
def test_the_becomes_one_token_within_ten_merges(figure):
    assert figure.frame.label == "Merge 10"
    assert figure.panels[1].tokens[-1] == "··the"


@claim("tokens", "Skip to merge 150")
def test_merges_halve_a_common_sentence(figure):
    assert figure.frame.label == "Merge 150"
    assert len(figure.panels[1].tokens) < len(figure.settings["text"]) / 2


@claim("tokens", "A text on many topics")
def test_new_topics_bring_words_without_an_id(figure):
    _, *rows = figure.tables[1]
    assert min(unknown for scheme, _, unknown in rows if scheme == "Words") > 0.2
    assert {unknown for scheme, _, unknown in rows if scheme == "BPE"} == {0}


def test_the_textbooks_corpus_has_fourteen_words_of_ten_kinds():
    words = view("tokens", SAM, text=SAM_TEXT).panels[0]
    assert says(words.title, "14 tokens", "10")
    assert "?" not in words.under
    assert says(view("tokens", SAM, view="zipf").notice, "i alone", "21.4%")
    assert says(view("tokens", SAM, view="merges").notice, "commonest", "5")
    assert "measured on the 1 word after" in words_of(view("tokens", SAM, view="size"))


@pytest.mark.parametrize("merges", [0, 1, 3, 5])
@pytest.mark.parametrize("word", ["am", "Sam", "green"])
def test_a_word_is_said_to_be_kept_whole_only_when_it_is(word, merges):
    figure = view("tokens", SAM, text=word, merges=merges)
    length = len(figure.panels[2].tokens)
    expected = f"keeps {word} whole" if length == 1 else f"takes {length} tokens for {word}"
    assert figure.notice.endswith(f"It {expected}.")


@pytest.mark.parametrize("seed", range(3))
def test_a_tie_between_pairs_is_called_one(seed):
    for frame in view("tokens", corpus_of(random_text(seed, 20)), view="merges").frames:
        first, *others = frame.panels[0].values
        assert ("ties for" in frame.notice.text) == (first in others)


def test_a_long_sentence_is_said_to_be_cut_and_punctuation_is_no_word():
    assert "cut to 119 of its 200 characters" in words_of(view("tokens", SAM, text="Sam " * 50))
    assert "no words" in view("tokens", SAM, text="?!").notice


@pytest.mark.parametrize(
    ("line", "size"),
    [
        ("мама мыла раму", 2),
        ("été à côté", 2),
        ("भारत महान है", 3),
        ("北海道 東京", 3),
        ("a 😀 b 😺", 4),
    ],
)
def test_every_view_of_bpe_says_that_a_character_is_several_bytes(line, size):
    corpus = corpus_of(f"{line}\n" * 40)
    character = next(each for each in line if not each.isascii())
    ids = " ".join(f"[{byte}]" for byte in character.encode())
    for settings in [{"merges": 0}, {"view": "merges"}, {"view": "merges", "text": "cat"}]:
        figure = view("tokens", corpus, **{"text": line, **settings})
        assert f"is {size} bytes" in words_of(figure)
        if figure.settings["text"] == line:
            assert f"{character} is {size} bytes: {ids}" in words_of(figure)
        assert "[byte" not in f"{[frame.panels for frame in figure.frames]} {words_of(figure)}"
    assert f"is {size} bytes" in words_of(view("tokens", corpus, view="size"))


def test_a_merge_is_said_to_join_a_character_only_when_it_does():
    first, second, *_ = view("tokens", corpus_of("東 " * 9), view="merges").frames
    assert says(first.notice.text, "token", "only a part")
    assert "[157][177]" in first.notice.text
    assert says(second.notice.text, "230", "東", "together")
    assert "bytes:" not in words_of(view("tokens", SAM, view="merges"))
    assert "together" not in words_of(view("tokens", SAM, view="merges"))
