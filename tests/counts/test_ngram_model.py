import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk import everygrams
from nltk.lm import MLE, KneserNeyInterpolated, Lidstone
from nltk.lm.preprocessing import pad_both_ends, padded_everygram_pipeline

from explorer import InputError, NgramModel

PETS = [line.split() for line in ["the dog runs", "the cat runs", "a dog sleeps", "the dog sleeps"]]
WORDS = st.sampled_from("abcde")
TEXTS = st.lists(st.lists(WORDS, min_size=1, max_size=7), min_size=1, max_size=6)


def test_the_worked_values():
    assert NgramModel(PETS, 2).probability("dog", ["the"]) == pytest.approx(0.516667, abs=1e-6)
    assert NgramModel(PETS, 2, "add-k").probability("dog", ["the"]) == 0.25
    assert NgramModel(PETS, 2, "mle").probability("dog", ["far", "off", "the"]) == 2 / 3


@given(TEXTS, st.integers(2, 5), st.sampled_from(["mle", "add-k", "kneser-ney"]))
def test_probabilities_equal_nltks_wherever_those_sum_to_one(text, order, smoothing):
    theirs = {
        "mle": MLE(order),
        "add-k": Lidstone(0.3, order),
        "kneser-ney": KneserNeyInterpolated(order, discount=0.75),
    }[smoothing]
    theirs.fit(*padded_everygram_pipeline(order, text))
    ours, compared = NgramModel(text, order, smoothing, k=0.3), 0
    for context in {
        (),
        ("e", "e", "a", "b")[1 - order :],
        *everygrams(list(pad_both_ends(text[0], order)), max_len=order - 1),
    }:
        try:
            expected = [theirs.score(word, context) for word in ours.words]
        except ZeroDivisionError:
            continue
        if math.isclose(sum(expected), 1):
            np.testing.assert_allclose(ours.distribution(context), expected, atol=1e-12)
            compared += 1
    assert compared >= 2


@given(
    TEXTS,
    st.integers(1, 5),
    st.lists(st.sampled_from([*"abz", "<s>", "</s>"]), max_size=5),
    st.floats(0, 1),
    st.integers(1, 2),
)
def test_every_distribution_sums_to_one(text, order, context, discount, min_count):
    for smoothing in ("add-k", "kneser-ney"):
        model = NgramModel(text, order, smoothing, discount, min_count=min_count)
        assert model.distribution(context).sum() == pytest.approx(1)
    assert NgramModel(model.counts.pruned(2) if order > 1 else text).distribution(
        context
    ).sum() == pytest.approx(1)
    plain = NgramModel(text, order, "mle").distribution(context)
    assert np.isnan(plain).all() or plain.sum() == pytest.approx(1)


def test_an_unseen_ngram_is_impossible_and_an_unseen_context_undefined():
    model = NgramModel(PETS, 3, "mle")
    assert model.score([["a", "cat", "runs"]], ends=False).tolist()[:2] == [0.25, 0]
    assert math.isnan(model.probability("runs", ["a", "cat"]))
    assert model.perplexity([["a", "cat"]]) == math.inf


def test_perplexity_is_the_geometric_mean_of_the_inverse_probabilities():
    assert NgramModel(PETS, 2, "mle").perplexity([["the", "cat", "runs"]]) == pytest.approx(
        (3 / 4 * 1 / 3) ** -0.25
    )


def test_plain_counting_generates_only_what_it_has_seen():
    model = NgramModel(PETS, 4, "mle")
    assert {" ".join(model.generate(seed=seed)) for seed in range(40)} == set(map(" ".join, PETS))


@pytest.mark.parametrize(
    "options",
    [
        {"order": 0},
        {"smoothing": "magic"},
        {"discount": 2},
        {"k": 0},
        {"sentences": []},
        {"sentences": ["a b"]},
    ],
    ids=str,
)
def test_bad_arguments_are_refused(options):
    with pytest.raises(InputError):
        NgramModel(**{"sentences": PETS} | options)
