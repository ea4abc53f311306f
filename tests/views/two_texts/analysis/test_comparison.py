import math
from collections import Counter

import numpy as np
import pytest

from explorer import bundled, locations
from explorer.jobs.requests import Outcome
from explorer.text.portions import Portion, at_random
from explorer.text.vocabulary import encode
from explorer.views.two_texts.analysis.collocates import REACH, find_collocates
from explorer.views.two_texts.analysis.marking_words import find_marks, log_odds_scores
from explorer.views.two_texts.analysis.text_pair import pair_up, quarters
from explorer.views.two_texts.analysis.topicality import topicality
from explorer.views.two_texts.analysis.twin_map import PEERS, Points, align_vocabularies
from explorer.views.two_texts.analysis.word_shifts import (
    Shifts,
    compare_usage,
    count_contexts,
    measure_shifts,
)
from scripts.generate_diaries import GRAMMAR, word_lists, write_diary
from tests.analysis.textbook import corpus_of, random_text


def pair_of(a, b):
    return pair_up(Portion.whole(a).encode(), Portion.whole(b).encode())


def dealt(corpus, seed):
    kept = at_random(corpus, seed).groups == 0
    return pair_up(Portion(corpus, kept).encode(), Portion(corpus, ~kept).encode())


def usage_of(pair):
    return Outcome.on_the_spot(lambda: compare_usage(pair)).result


def most_shifted(usage):
    return [usage.words[row] for row in usage.shared[usage.shifts.ranking]]


def sentences_of(text):
    return [tuple(text.words[n] for n in ids) for ids in np.split(text.ids, text.bounds[1:-1])]


@pytest.fixture(scope="module")
def diaries():
    pair = pair_of(*map(bundled.sample, bundled.DIARIES))
    return pair, usage_of(pair)


def test_the_diaries_are_what_their_script_writes():
    assert list(GRAMMAR["diaries"]) == list(bundled.DIARIES)
    for name in bundled.DIARIES:
        written = (locations.SAMPLES / name / f"{name}.txt").read_text(encoding="utf-8")
        assert written == write_diary(name, word_lists(name))


def test_the_quarters_hold_every_sentence_once_and_are_of_about_one_size():
    text = encode(corpus_of(random_text(0, 800)).sentences)
    heaps = quarters(text)
    assert Counter(each for heap in heaps for each in sentences_of(heap)) == Counter(
        sentences_of(text)
    )
    assert [len(heap.ids) / len(text.ids) for heap in heaps] == pytest.approx([0.25] * 4, abs=0.04)


def test_a_worked_score():
    # The prior is 100 words, of which 20 are the first: so 50 of 200 against 30 of 200.
    expected = (math.log(50 / 150) - math.log(30 / 170)) / math.sqrt(1 / 50 + 1 / 30)
    scores = log_odds_scores(np.array([30, 70, 0]), np.array([10, 90, 0]))
    assert scores[0] == pytest.approx(expected) == pytest.approx(2.754, abs=1e-3)
    assert scores[1] < 0 == scores[2]


@pytest.mark.parametrize("seed", range(3))
def test_scores_change_sign_with_the_texts_and_vanish_at_equal_rates(seed):
    a, b = np.random.default_rng(seed).integers(0, 50, size=(2, 30))
    assert log_odds_scores(a, b) == pytest.approx(-log_odds_scores(b, a))
    assert log_odds_scores(a, 3 * a) == pytest.approx(0, abs=1e-9)
    assert (np.sign(log_odds_scores(a, b)) == np.sign(a / a.sum() - b / b.sum())).all()


def test_a_common_words_modest_excess_outranks_a_rare_words_infinite_one():
    common, rare, _ = log_odds_scores(np.array([300, 3, 9697]), np.array([200, 0, 9800]))
    assert common > rare > 0


def test_one_endless_sentence_is_too_small_to_tell_since_it_has_no_halves():
    assert not find_marks(pair_of(corpus_of("a b c " * 900), corpus_of("a d " * 900))).can_tell


@pytest.mark.parametrize("seed", range(3))
def test_contexts_are_what_a_plain_loop_counts(seed):
    sentences = corpus_of(random_text(seed, 40)).sentences
    text = encode(sentences)
    size = len(text.words)
    expected = np.zeros((size, 2 * size))
    for words in sentences:
        ids = [text.words.index(word) for word in words]
        for at, word in enumerate(ids):
            for step in (1, 2):
                if at + step < len(ids):
                    expected[word, ids[at + step]] += 1 / step
                if at - step >= 0:
                    expected[word, size + ids[at - step]] += 1 / step
    assert count_contexts(text).dense() == pytest.approx(expected)


def test_a_worked_shift():
    def lists(*halves):
        return [np.array([half]) for half in halves]

    # A's halves share 4 and B's share 1. Of the four mixed pairs, two share 2 and two share 1.
    a, b = lists([1, 2, 3, 4], [4, 3, 2, 1]), lists([1, 2, 5, 6], [1, 7, 8, 9])
    shifts = measure_shifts(a, b, np.ones(1))
    assert shifts.within.tolist() == [[4], [1]]
    assert (shifts.baseline[0], shifts.between[0], shifts.lost[0]) == (2, 1.5, 0.5)


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.thorough)])
def test_a_word_planted_with_another_meaning_is_the_most_shifted(seed):
    usual = word_lists("office")
    a, b = (
        write_diary("office", usual | {kind: [*usual[kind], "wug"]}, seed=2 * seed + n)
        for n, kind in enumerate(["food", "vehicle"])
    )
    usage = usage_of(pair_of(corpus_of(a), corpus_of(b)))
    assert most_shifted(usage)[0] == "wug"
    assert 1 <= usage.shifts.is_shifted.sum() <= 3


def test_every_word_that_the_diaries_plant_is_among_the_fifteen_most_shifted(diaries):
    in_a, in_b = (
        {word: kind for kind, words in diary["words"].items() for word in words}
        for diary in GRAMMAR["diaries"].values()
    )
    planted = {word for word in in_a.keys() & in_b.keys() if in_a[word] != in_b[word]}
    assert len(planted) == 13
    assert planted <= set(most_shifted(diaries[1])[:15])


def test_paragraphs_dealt_at_random_show_next_to_no_shifted_or_marking_words():
    pair = dealt(bundled.sample("stories"), seed=0)
    shifts = usage_of(pair).shifts
    assert shifts.is_steady.sum() > 300
    assert shifts.is_shifted.sum() <= 1
    assert abs(shifts.lost.mean()) < 0.3
    assert find_marks(pair).is_marking.sum() <= 3


def test_texts_whose_own_halves_disagree_are_too_small_to_tell():
    chance = np.random.default_rng(0)
    a, b = (encode(chance.integers(300, size=(700, 8)).astype(str).tolist()) for _ in "ab")
    usage = usage_of(pair_up(a, b))
    assert len(usage.shared) > 200
    assert usage.shifts is None


@pytest.mark.parametrize("seed", range(3))
def test_collocates_are_what_a_plain_loop_finds(seed):
    sentences = corpus_of(random_text(seed, 80)).sentences
    text = encode(sentences)
    word = text.words[2]
    counts = Counter(each for words in sentences for each in words)
    meetings = Counter(
        other
        for words in sentences
        for at, other in enumerate(words)
        if other != word and word in words[max(at - REACH, 0) : at + REACH + 1]
    )
    dice = {other: 2 * n / (counts[word] + counts[other]) for other, n in meetings.items() if n > 1}
    found = find_collocates(text, 2, most=1000)
    assert {each.word: each.dice for each in found} == pytest.approx(dice)
    assert [each.dice for each in found] == pytest.approx(sorted(dice.values(), reverse=True))


def test_a_words_two_points_are_measured_against_those_of_words_that_are_as_common():
    common, rare = [[1, 0], [1, 0]], [[1, 0], [0, 1]]
    unit = np.array(common * PEERS + rare * 2 * PEERS)
    points = Points(np.arange(len(unit)) // 2, np.arange(len(unit)) % 2, unit)
    assert (points.usual_cosine(3), points.usual_cosine(2 * PEERS)) == (1, 0)


def test_aligned_words_lie_with_their_own_kind_in_the_other_text(diaries):
    pair, usage = diaries
    points = align_vocabularies(pair, usage)

    def nearest_in_b(word):
        (in_a, *_) = points.of(pair.words.index(word))
        cosines = np.where(points.texts == 1, points.unit @ points.unit[in_a], -1)
        return pair.words[points.rows[cosines.argmax()]]

    assert nearest_in_b("mouse") in GRAMMAR["words"]["animal"]
    assert nearest_in_b("vole") in GRAMMAR["words"]["animal"]  # Which B never uses.
    assert nearest_in_b("cake") in GRAMMAR["words"]["food"]


def test_of_two_words_as_common_as_each_other_the_one_that_comes_in_bunches_is_topical():
    passages = [["the"] * 200 for _ in range(39)]
    for n in range(12):
        passages[3 * n][0] = "even"
        passages[n % 3][1 + n] = "bunched"
    pair = pair_up(encode(passages), encode(passages))
    rows = np.array([pair.words.index(word) for word in ("the", "even", "bunched")])
    everywhere, even, bunched = topicality(pair, rows)
    by_chance = 1 - (1 - 12 / 7800) ** 200
    assert bunched == pytest.approx(np.log(40 / 3) * (by_chance * 40 / 3) ** 3)
    assert 0 < everywhere < even < bunched / 10


def test_topicality_orders_the_clear_shifts_and_lifts_no_other_word_among_them():
    between = np.array([0, 5, 8, 7])
    shifts = Shifts(np.full((2, 4), 9), between, topicality=np.array([0.1, 2, 50, 1]))
    assert shifts.ranking.tolist() == [1, 0, 3, 2]
