from collections import Counter
from itertools import islice, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.text.bpe import CHUNK, Merge, Tokenizer, learn_merges, learn_merges_plainly
from explorer.text.token_study import learn_vocabularies, measure_costs
from explorer.text.words import split_words

TEXT = "the cat sat on the mat, and the other cat sat on that hat. aaaa banana bandana 北海道 北海"


@pytest.fixture(scope="module")
def tokenizer():
    return Tokenizer.train([TEXT], vocab_size=300)


def test_the_commonest_pair_is_merged_first():
    first, second = islice(learn_merges(["aaabdaaabac"]), 2)
    assert first == Merge((ord("a"), ord("a")), 4)
    assert second == Merge((ord("a"), ord("b")), 2)


def test_merges_equal_those_of_recounting_everything_each_time(tokenizer):
    chunks = ["".join(map(chr, chunk.encode())) for chunk in CHUNK.findall(TEXT)]
    expected = []
    while True:
        counts = Counter(pair for chunk in chunks for pair in pairwise(chunk))
        best = min(counts, key=lambda pair: (-counts[pair], pair))
        if counts[best] < 2:
            break
        chunks = [chunk.replace("".join(best), chr(256 + len(expected))) for chunk in chunks]
        expected.append(tuple(map(ord, best)))
    assert [merge.pair for merge in learn_merges([TEXT])] == expected
    assert tokenizer.encode(TEXT) == [ord(symbol) for symbol in "".join(chunks)]


@given(st.lists(st.text("aab é.北", max_size=40), max_size=4))
def test_the_fast_version_learns_what_the_plain_one_does(texts):
    assert list(learn_merges(texts)) == list(learn_merges_plainly(texts))


def test_the_two_versions_agree_on_prose():
    assert list(learn_merges([TEXT] * 2)) == list(learn_merges_plainly([TEXT] * 2))


def test_rivals_are_the_pairs_that_remain_with_the_winner_first():
    first, second = islice(learn_merges(["abc", "abc", "ab"], with_rivals=2), 2)
    assert first.rivals == (((97, 98), 3), ((98, 99), 2))
    assert second.rivals == (((256, 99), 2),)


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_any_text_round_trips_and_every_token_has_a_label(tokenizer, text):
    ids = tokenizer.encode(text)
    assert tokenizer.decode(ids) == text
    assert all(tokenizer.labels(ids))


def test_a_character_split_across_tokens_is_shown_whole(tokenizer):
    assert tokenizer.labels(tokenizer.encode("道")) == ["道(1/3)", "道(2/3)", "道(3/3)"]


def test_a_character_cut_by_the_window_is_shown_as_bytes(tokenizer):
    assert tokenizer.labels(tokenizer.encode("道")[1:]) == ["[byte:129]", "[byte:147]"]


def test_typing_the_start_label_does_not_give_the_start_token(tokenizer):
    assert tokenizer.start_id not in tokenizer.encode("<start>")


def test_a_saved_tokenizer_encodes_alike(tokenizer, tmp_path):
    tokenizer.save(tmp_path / "t.json")
    assert Tokenizer.load(tmp_path / "t.json").encode(TEXT) == tokenizer.encode(TEXT)


def test_the_cost_of_each_vocabulary_is_that_of_encoding_with_it():
    text = " ".join(
        f"{n**3:o}".translate(str.maketrans("01234567", "abcdé北海道")) for n in range(900)
    )
    vocabularies = learn_vocabularies(text[:6000])
    held = text[6000:]
    costs = [cost for cost in measure_costs(vocabularies, held) if cost.scheme == "BPE"]
    assert len(costs) > 2
    for cost in costs:
        tokens = vocabularies.tokenizer(cost.vocabulary - 256).encode(held)
        assert cost.tokens_per_word == len(tokens) / len(split_words(held))
