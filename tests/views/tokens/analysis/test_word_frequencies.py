import pytest

from explorer import bundled
from explorer.views.tokens.analysis.word_frequencies import coverage_of_stories, rank_words
from tests.analysis.textbook import SAM


def test_ranks_by_hand():
    result = rank_words(SAM)
    assert result.words[:3] == ["i", "am", "sam"]
    assert result.counts.tolist() == [3, 2, 2, 1, 1, 1, 1, 1, 1, 1]
    assert result.covered[[0, 2, -1]].tolist() == [3 / 14, 7 / 14, 1]
    assert result.seen_once == 0.7


def test_the_stories_coverage_leaves_out_the_sentence_marks():
    counts = bundled.model("ngram").ngrams.counts
    seen = dict(zip(counts.words, counts.levels[0].counts.tolist(), strict=True))
    tokens = sum(seen.values()) - seen["<s>"] - seen["</s>"]
    assert coverage_of_stories().share == pytest.approx(1 - seen["<UNK>"] / tokens)
