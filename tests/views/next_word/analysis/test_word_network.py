import numpy as np
import pytest

from explorer import bundled
from explorer.models.weights import by_name
from explorer.views.next_word.analysis.word_network import (
    make_examples,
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
