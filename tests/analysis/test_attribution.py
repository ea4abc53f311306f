from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch

import explorer
from explorer import InputError, bundled
from explorer.analysis.word_effects import attention_to_words, split_words
from explorer.models.changes import Changes
from explorer.models.hub.architectures import ARCHITECTURES
from explorer.models.hub.wiring import OPEN_MODELS
from explorer.views.why.analysis.asked_words import fit_text, spell
from explorer.views.why.experiments import COPYING


def lead(model, text, target, against, position=-1):
    """By the model's ordinary pass."""
    log_p = model.log_probabilities(model.trace(text), position)
    return float(log_p[model.encode(target)[0]] - log_p[model.encode(against)[0]])


def test_every_supported_architecture_has_its_wiring():
    assert set(OPEN_MODELS) == set(ARCHITECTURES)


@pytest.mark.parametrize("kind", OPEN_MODELS)
def test_the_direct_shares_add_up_to_the_logits_of_transformers(hub_folder, kind):
    model = explorer.load_model(f"hf:{hub_folder(kind)}")
    text = "the cat ___ on a mat" if model.family == "encoder" else "the cat sat on a"
    ids = model.frame(model.encode(text))
    inputs = model.inputs(ids)
    if model.family == "translator":
        inputs["decoder_input_ids"] = torch.tensor([model.opening])
    position = ids.index(model.blank_id) if model.family == "encoder" else -1
    with torch.no_grad():
        logits = model.network(**inputs).logits[0, position]
    dog, park = model.encode("dog park")

    for against, rival in [("park", logits[park]), (None, logits.mean())]:
        why = explorer.explain(model, text, "dog", against)
        expected = float(logits[dog] - rival)
        assert why.difference == pytest.approx(expected, abs=1e-4)
        assert why.total == pytest.approx(expected, abs=1e-4)
        assert why.heads.shape == (2, 4)
        assert why.cross_heads.size == (8 if model.family == "translator" else 0)
        assert why.heads.all()


@pytest.mark.parametrize(
    ("name", "text", "target"),
    [
        ("tiny-gpt", COPYING, " Mia"),
        ("tiny-bert", "The dog wagged its ___.", " tail"),
        ("translator", "I have a cat.", "J"),
    ],
)
def test_the_shares_add_up_in_the_bundled_models(name, text, target):
    why = explorer.explain(bundled.model(name), text, target)
    assert why.difference > 5
    assert why.total == pytest.approx(why.difference, abs=1e-4)


def test_a_heads_share_is_its_values_mixed_projected_and_normed(gpt):
    why = explorer.explain(gpt, COPYING, " Mia", " Ben")
    trace, network = gpt.trace(COPYING), gpt.weights
    attention = trace.maps["self"]
    mia, ben = network.token_table.weight[gpt.encode(" Mia Ben")]
    gain = network.final_norm.weight
    scale = np.sqrt(trace.residual[-1, -1].var() + 1e-5)
    for layer, head in np.ndindex(4, 4):
        mixed = attention.weights[layer, head, -1] @ attention.values[layer, head]
        projection = network.blocks[layer].attention.to_output.weight
        written = projection[:, 32 * head : 32 * (head + 1)] @ mixed
        share = (written - written.mean()) / scale * gain @ (mia - ben)
        assert why.heads[layer, head] == pytest.approx(share, abs=1e-4)


def test_a_direct_share_misses_the_head_that_the_copying_needs(gpt):
    why = explorer.explain(gpt, COPYING, " Mia", " Ben")
    off = gpt.trace_ids(gpt.trace(COPYING).token_ids, changes=Changes(frozenset({(0, 0)})))
    mia, ben = gpt.log_probabilities(off, -1)[gpt.encode(" Mia Ben")]
    assert abs(why.heads[0, 0]) < 0.2
    assert mia - ben < why.difference / 2


def test_a_words_effect_is_the_fall_when_it_is_cut_out(gpt):
    why = explorer.explain(gpt, COPYING, " Mia", against=" Ben")
    words = COPYING.split()
    rests = [" ".join(words[:at] + words[at + 1 :]) for at in range(len(words))]
    assert why.words == words
    expected = [why.difference - lead(gpt, rest, " Mia", " Ben") for rest in rests]
    np.testing.assert_allclose(why.effects, expected, atol=1e-3)


def test_an_encoders_word_is_masked_and_not_cut():
    bert = bundled.model("tiny-bert")
    why = explorer.explain(bert, "The big ___, it ran", " dog", against=" girl")
    assert why.words == ["The", "big", "___", ",", "it", "ran"]
    masked = lead(bert, "The ___ ___, it ran", " dog", " girl", position=3)
    assert why.effects[1] == pytest.approx(why.difference - masked, abs=1e-3)
    assert why.effects[2] == pytest.approx(0, abs=1e-4)


@pytest.mark.parametrize("text", [COPYING, "a  b\nc", "我们去北京。", "naïve 🙂 Zorblat!", "a"])
def test_the_words_share_out_the_tokens_and_their_attention(gpt, text):
    words, trace = split_words(gpt, text), gpt.trace(text)
    assert [at for word in words for at in word.tokens] == list(range(1, len(trace.tokens)))
    attention = trace.maps["self"]
    sink = attention.weights[:, :, -1, 0].mean()
    assert attention_to_words(attention, -1, words).sum() + sink == pytest.approx(1, abs=1e-5)


def test_one_word_can_be_left_out_of_a_model_with_no_start_token(hub_folder):
    why = explorer.explain(explorer.load_model(f"hf:{hub_folder('gpt2')}"), "cat", "dog")
    assert why.words == ["cat"]
    assert why.effects[0] != 0


def test_threads_that_share_a_model_do_not_meet(gpt):
    def both(name):
        text = COPYING.replace("Mia", name)
        patched = explorer.patch(gpt, text, text.replace("little", "old", 1), f" {name}")
        return np.stack([explorer.explain(gpt, text, f" {name}").heads, patched.heads])

    names = ["Mia", "Sue", "Max", "Lily"]
    with ThreadPoolExecutor(4) as pool:
        np.testing.assert_allclose(list(pool.map(both, names)), list(map(both, names)), atol=1e-4)


@pytest.mark.parametrize(
    ("text", "target", "against", "advice"),
    [
        (" ", " Mia", None, "nothing to read"),
        (5, " Mia", None, "as a string"),
        ("word " * 400, " Mia", None, "Shorten it"),
        (COPYING, "", None, "one token"),
        (COPYING, 7, None, "one token"),
        (COPYING, " Zorblat", None, "Ask about the first, ' Z'"),
        (COPYING, " Mia", "waved", "give ' waved'"),
        (COPYING, " Mia", " Mia", "same token"),
    ],
)
def test_a_question_that_cannot_be_asked_gets_advice(gpt, text, target, against, advice):
    with pytest.raises(InputError, match=advice):
        explorer.explain(gpt, text, target, against)


def test_a_model_that_cannot_answer_is_refused(hub_folder):
    for model, reason in [
        ("tiny-gpt", "load_model"),
        (bundled.model("bahdanau"), "not a plain transformer"),
        (bundled.model("block-recurrent"), "not a plain transformer"),
        (bundled.model("tiny-bert"), "___"),
    ]:
        with pytest.raises(InputError, match=reason):
            explorer.explain(model, "the cat", " dog")
    for folder in [hub_folder("bert", head=False), hub_folder("bloom")]:
        model = explorer.load_model(f"hf:{folder}")
        with pytest.raises(InputError) as refusal:
            explorer.explain(model, "the ___", "dog")
        assert str(refusal.value) == model.lacks["predictions"]


def test_a_long_text_keeps_the_words_near_the_question(gpt):
    assert fit_text(gpt, "He saw a big dog", 3) == "a big dog"
    bert = bundled.model("tiny-bert")
    assert fit_text(bert, "a big red ___ ran to the park", 3) == "red ___ ran"


@pytest.mark.parametrize(
    ("text", "typed", "spelled"),
    [
        (COPYING, "Ben", " Ben"),
        (COPYING, ".", "."),
        ("A dog named Zog. He ran with Z", "og", "og"),
        ("A dog named Zog. He ran with Z", "·a", " a"),
        ("He ran with Z", "⋯orblat", "orblat"),
    ],
)
def test_a_typed_word_gets_the_space_that_it_needs(gpt, text, typed, spelled):
    log_p = gpt.log_probabilities(gpt.trace(text), -1)
    assert spell(gpt, typed, log_p, before=text) == gpt.encode(spelled)
