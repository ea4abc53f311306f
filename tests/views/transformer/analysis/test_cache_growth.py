from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from explorer.models.decoder import Decoder
from explorer.models.multi_head import KeyValues
from explorer.models.sampling import Sampling
from explorer.views.transformer.analysis.cache_growth import watch_cache
from explorer.views.transformer.generate import describe_check, describe_reading


def draws_of(model, count):
    prompt = model.encode("Once upon a time, a little")
    return list(islice(model.continuation(prompt, Sampling(0), seed=0), count))


def test_the_cache_holds_the_keys_and_values_of_one_pass_over_the_text(gpt):
    draws = draws_of(gpt, 6)
    filling = watch_cache(gpt, draws).fillings[-1]
    whole = gpt.trace_ids(draws[-1].context).maps["self"]
    assert filling.tokens == whole.key_tokens
    for drawn, vectors in [
        (filling.key_lengths, whole.keys),
        (filling.value_lengths, whole.values),
    ]:
        assert drawn == pytest.approx(np.linalg.norm(vectors, axis=-1).mean(axis=1), abs=1e-4)
    assert filling.drift < 1e-4


def test_a_cache_that_differs_from_a_fresh_pass_is_not_called_the_same(gpt):
    *draws, last = draws_of(gpt, 3)
    spoiled = [KeyValues(layer.keys, layer.values + 0.5) for layer in last.carried]
    growth = watch_cache(gpt, [*draws, replace(last, carried=spoiled)])
    assert growth.fillings[-1].drift == pytest.approx(0.5, abs=1e-3)
    assert "differ" in describe_check(growth)


def test_a_full_context_empties_the_cache_and_the_rereading_is_counted(gpt, monkeypatch):
    short = Decoder(replace(gpt.config, context=12), gpt.weights, gpt.tokenizer)
    read = []
    read_on = short.read_on
    monkeypatch.setattr(
        short, "read_on", lambda ids, kept: read.append(len(ids)) or read_on(ids, kept)
    )
    draws = draws_of(short, 7)
    assert read == [8, 1, 1, 1, 6, 1, 1]

    growth = watch_cache(short, draws)
    assert growth.newly_read.tolist() == read[:7]
    assert growth.in_view.tolist() == [8, 9, 10, 11, 6, 7, 8]
    assert [len(each.tokens) for each in growth.fillings] == [11] * 4 + [8] * 3
    assert [step for step in range(7) if "emptied" in describe_reading(growth, step)] == [4]
