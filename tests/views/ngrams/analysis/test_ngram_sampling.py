from explorer.analysis.counting import count_every_order
from explorer.views.ngrams.analysis.ngram_prediction import Smoothing
from explorer.views.ngrams.analysis.ngram_sampling import find_copied, sample_every_order
from tests.analysis.textbook import SAM

NGRAMS = count_every_order(SAM)


def test_only_a_whole_run_of_five_counts_as_copied():
    words = ["sam", "not", "like", "green", "eggs", "and", "sam"]
    assert find_copied(NGRAMS.counts[-1], words) == [False, *[True] * 5, False]
    assert not any(find_copied(NGRAMS.counts[-1], ["i", "do", "not", "like"]))


def test_plain_counting_at_order_five_can_only_repeat_the_sentences():
    for seed in range(5):
        samples = sample_every_order(NGRAMS, Smoothing("mle"), [], seed)
        assert all(10 <= sample.length <= 16 for sample in samples)
        assert all(sentence.words in SAM.sentences for sentence in samples[-1].sentences[:-1])


def test_the_opening_is_continued():
    sample = sample_every_order(NGRAMS, Smoothing("mle"), ["green"], seed=0)[1]
    assert sample.sentences[0].words == ["eggs", "and", "ham"]
