import numpy as np
import pytest

import explorer
from explorer import InputError, bundled
from explorer.analysis import batches
from explorer.analysis.patching import patch_in_steps
from explorer.analysis.question import ask, read_whole
from explorer.analysis.word_effects import split_words
from explorer.attention import masks
from explorer.models.block import transformer_block
from explorer.models.hub.wiring import OPEN_MODELS
from explorer.views.why.analysis.swaps import route, swaps_of
from explorer.views.why.experiments import COPYING
from tests.analysis.plain_patching import patch_plainly

CHANGED = COPYING.replace("little", "old", 1)
TRANSLATORS = {"t5", "bart", "marian"}


@pytest.mark.parametrize("kind", [kind for kind in OPEN_MODELS if kind not in TRANSLATORS])
def test_patching_equals_one_full_pass_for_each_head(hub_folder, kind):
    model = explorer.load_model(f"hf:{hub_folder(kind)}")
    text = "the cat saw a ___ end" if model.family == "encoder" else "the cat saw a red"
    changed = text.replace("cat", "dog")
    result = explorer.patch(model, text, changed, "park", "mat", stream=True)
    expected = patch_plainly(model, text, changed, "park", "mat")
    gap = result.original - result.changed
    np.testing.assert_allclose(result.heads * gap, expected * gap, atol=1e-4)
    # All of the change is in one token at the start, and in the asking token at the end.
    assert result.stream[0].sum() == pytest.approx(1, abs=0.01)
    assert np.count_nonzero(result.stream[0]) == 1
    assert result.stream[-1].max() == pytest.approx(1, abs=0.01)


def test_patching_a_vector_equals_running_the_blocks_by_hand(gpt):
    result = explorer.patch(gpt, COPYING, CHANGED, " Mia", " Ben", stream=True)
    original, changed = (gpt.trace(t).residual for t in (COPYING, CHANGED))
    mask = masks.causal(len(result.tokens))
    for stage, position in np.ndindex(*result.stream.shape):
        x = changed[stage].copy()
        x[position] = original[stage, position]
        for block in gpt.weights.blocks[stage:]:
            x = transformer_block(block, gpt.config, x, mask).output
        mia, ben = gpt.logits(x[-1])[gpt.encode(" Mia Ben")]
        share = (mia - ben - result.changed) / (result.original - result.changed)
        assert result.stream[stage, position] == pytest.approx(share.item(), abs=1e-4)


def test_patching_exposes_the_previous_token_head_feeding_the_induction_head(gpt):
    result = explorer.patch(gpt, COPYING, CHANGED, " Mia", stream=True)
    assert result.heads[bundled.known_head("tiny-gpt", "previous_token")] > 0.9
    assert result.heads[bundled.known_head("tiny-gpt", "induction")] > 0.2
    assert route(result.stream) == [3, 4, 12]


def test_the_size_of_a_batch_changes_nothing_and_progress_only_rises(gpt, monkeypatch):
    whole = explorer.patch(gpt, COPYING, CHANGED, " Mia", stream=True)
    monkeypatch.setattr(batches, "TOKENS_A_BATCH", 40)
    split = explorer.patch(gpt, COPYING, CHANGED, " Mia", stream=True)
    np.testing.assert_allclose(split.heads, whole.heads, atol=1e-4)
    np.testing.assert_allclose(split.stream, whole.stream, atol=1e-4)
    reports = patch_in_steps(gpt, ask(gpt, COPYING, " Mia"), read_whole(gpt, CHANGED))
    done = [report.done for report in reports]
    assert done == sorted(done)
    assert (done[0] < 0.5, done[-1]) == (True, 1)


@pytest.mark.parametrize(
    ("name", "text", "changed", "target", "advice"),
    [
        ("tiny-gpt", COPYING, f"Then {COPYING}", " Mia", "original has 12"),
        ("tiny-gpt", COPYING, COPYING, " Mia", "Change a word"),
        ("tiny-gpt", COPYING, None, " Mia", "as a string"),
        ("tiny-bert", "A ___ dog", "A big ___", " cat", "blank has moved"),
        ("translator", "I have a cat.", "I have a dog.", "J", "decoder or an encoder"),
    ],
)
def test_texts_that_cannot_be_patched_get_advice(name, text, changed, target, advice):
    with pytest.raises(InputError, match=advice):
        explorer.patch(bundled.model(name), text, changed, target)


@pytest.mark.parametrize("text", [COPYING, "“Zorblat,” said the extraordinary 北京!"])
def test_every_word_has_a_swap_of_equal_length(gpt, text):
    for word in split_words(gpt, text):
        other, changed = next(swaps_of(gpt, text, word))
        assert len(gpt.encode(changed)) == len(gpt.encode(text))
        assert other in changed
        assert changed.startswith(text[: word.start])
        assert changed.endswith(text[word.end :])
