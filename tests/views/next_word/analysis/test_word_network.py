import numpy as np
import pytest

from explorer import InputError, bundled
from explorer.models.weights import by_name
from explorer.views.next_word.analysis.word_network import (
    make_examples,
    measure_distances,
    run_network,
)


@pytest.fixture(scope="module")
def model():
    return bundled.model("feedforward")


def test_each_token_is_one_example_and_start_marks_fill_the_first_contexts(model):
    examples = make_examples(model, ["she", "ate", "zorb"], size=2)
    assert [model.labels([*each.context, each.target]) for each in examples] == [
        ["<s>", "<s>", "she"],
        ["<s>", "she", "ate"],
        ["she", "ate", "<UNK>"],
    ]


def test_each_layer_follows_from_the_one_before(model):
    result = run_network(model, model.encode("She ate a red"))
    weights = by_name(model.weights)
    joined = result.embedded.flatten()
    hidden = np.tanh(weights["body.to_hidden.weight"] @ joined + weights["body.to_hidden.bias"])
    scores = weights["output_table.weight"] @ hidden + weights["output_table.bias"]
    assert result.context == ["<s>"] * 4 + ["she", "ate", "a", "red"]
    np.testing.assert_allclose(result.hidden, hidden, atol=1e-4)
    np.testing.assert_allclose(result.scores, scores, atol=1e-4)
    best = np.exp(scores.max()) / np.exp(scores).sum()
    assert result.guesses[0] == (model.label(scores.argmax()), pytest.approx(best, abs=1e-4))


def test_only_learned_distances_follow_meaning(model):
    result = measure_distances(model, "happy dog glad zorb dog")
    assert (result.words, result.unknown) == (["happy", "dog", "glad"], ["zorb"])
    assert result.between_ids[0, 1] == abs(model.index["happy"] - model.index["dog"])
    np.testing.assert_allclose(result.between_one_hots, 2**0.5 * (1 - np.eye(3)))
    assert result.closest(result.between_embeddings) == ("happy", "glad")


def test_fewer_than_three_known_words_are_refused(model):
    with pytest.raises(InputError, match="three different words"):
        measure_distances(model, "dog cat zorb")
