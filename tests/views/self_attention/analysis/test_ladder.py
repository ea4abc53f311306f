import numpy as np

from explorer import bundled
from explorer.views.self_attention.analysis.ladder import build_ladder


def test_the_ladder_starts_at_the_mean_and_ends_at_the_models_own_attention():
    model = bundled.model("tiny-bert")
    trace = model.trace("The cat sat on the mat.")
    ladder = build_ladder(model, trace.token_ids, 1)
    np.testing.assert_allclose(ladder.mean.output[2], ladder.inputs.mean(axis=0), atol=1e-5)
    np.testing.assert_allclose(ladder.scaled.weights, trace.maps["self"].weights[1], atol=1e-5)
    assert ladder.unscaled.weights.max(-1).mean() > ladder.scaled.weights.max(-1).mean()
    output = model.run_layers(trace.token_ids).blocks[1].attention.output
    np.testing.assert_allclose(output, ladder.projected, atol=1e-4, rtol=1e-4)


def test_by_similarity_every_token_weighs_itself_most():
    model = bundled.model("tiny-bert")
    ladder = build_ladder(model, model.trace("the cat and the cat").token_ids)
    assert ladder.similarity.weights.argmax(axis=-1).tolist() == list(range(len(ladder.inputs)))


def test_a_decoders_mask_holds_on_every_rung(gpt):
    ladder = build_ladder(gpt, gpt.trace("the cat and the cat").token_ids)
    for rung in (ladder.mean, ladder.similarity, ladder.unscaled, ladder.scaled):
        assert not np.triu(rung.weights, k=1).any()
