import math

import numpy as np
import pytest
import torch

from explorer import InputError
from explorer.attention.dot_product import replay


def test_a_trace_has_a_row_for_each_position_and_each_sums_to_one(gpt):
    attention = gpt.trace("the cat sat on the mat").maps["self"]
    tokens = attention.query_tokens
    assert "".join(tokens) == "<start>the cat sat on the mat"
    assert attention.weights.shape == (4, 4, len(tokens), len(tokens))
    np.testing.assert_allclose(attention.weights.sum(axis=-1), 1, atol=1e-5)
    assert not np.triu(attention.weights, 1).any()


def test_the_traced_weights_are_those_of_torchs_attention(gpt):
    attention = gpt.trace("Tom gave Sue a red ball.").maps["self"]
    q, k, v = map(torch.from_numpy, (attention.queries, attention.keys, attention.values))
    expected = torch.nn.functional.scaled_dot_product_attention(q, k, v, is_causal=True)
    np.testing.assert_allclose(attention.weights @ attention.values, expected, atol=1e-4)
    np.testing.assert_allclose(replay(attention, 2, 1).weights, attention.weights[2, 1], atol=1e-5)


def test_editing_a_future_token_leaves_earlier_rows_unchanged(gpt):
    first, second = (gpt.trace(f"It was too {end}.").maps["self"].weights for end in ("big", "hot"))
    assert np.array_equal(first[..., :4, :], second[..., :4, :])
    assert not np.allclose(first[..., 4:, :], second[..., 4:, :])


def test_one_pass_gives_the_losses_of_a_pass_for_each_prefix(gpt):
    trace = gpt.trace("Once upon a time")
    predictions = gpt.predict(trace)
    for position, prediction in enumerate(predictions[:-1]):
        prefix = gpt.trace_ids(trace.token_ids[: position + 1])
        logits = torch.from_numpy(gpt.logits(prefix.residual[-1, -1]))
        loss = torch.nn.functional.cross_entropy(
            logits, torch.tensor(trace.token_ids[position + 1])
        )
        assert prediction.loss == pytest.approx(loss.item(), abs=1e-4)
    assert predictions[3].guesses[0] == (" time", pytest.approx(math.exp(-predictions[3].loss)))
    assert predictions[-1].loss is None


@pytest.mark.parametrize("text", ["北海道 🙂", "<script>", "\n", "Привет", "\ud83d"])
def test_any_text_runs_and_shows_no_broken_character(gpt, text):
    assert "\ufffd" not in "".join(gpt.trace(text).maps["self"].key_tokens)


def test_a_long_text_is_never_cut_silently(gpt):
    text = " one two three" * 100
    with pytest.raises(InputError, match=r"300 tokens .* start="):
        gpt.trace(text)
    tokens = gpt.trace(text, start=1).maps["self"].query_tokens
    assert (len(tokens), tokens[1]) == (256, " two")
    with pytest.raises(InputError, match="nothing to read"):
        gpt.trace("")


def test_generation_repeats_for_a_seed(gpt):
    first, again, other = (gpt.generate("Once upon a time", 30, seed) for seed in (1, 1, 2))
    assert first == again != other
    assert gpt.generate("Once", max_tokens=0) == ""


def test_greedy_generation_equals_tracing_again_for_each_token(gpt):
    text = "One day, a little"
    for _ in range(8):
        text += gpt.predict(gpt.trace(text))[-1].guesses[0][0]
    assert "One day, a little" + gpt.generate("One day, a little", 8, temperature=0) == text


def test_generation_goes_on_past_the_end_of_the_context(gpt):
    assert len(gpt.generate(" one two three" * 100, 12, temperature=0).split()) == 12
