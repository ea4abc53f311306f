import numpy as np
import pytest

from explorer import bundled
from explorer.analysis.attention_flow import work_out_attention
from explorer.errors import InputError
from explorer.operations import log_softmax


@pytest.mark.parametrize(("name", "layer"), [("tiny-gpt", 0), ("tiny-gpt", 3), ("tiny-bert", 1)])
def test_the_worked_layer_equals_the_models_own(name, layer):
    model = bundled.model(name)
    trace = model.trace("The cat sat on the mat")
    flow = work_out_attention(model, trace, layer)
    np.testing.assert_allclose(flow.steps.weights, trace.maps["self"].weights[layer], atol=1e-4)
    own = model.run_layers(trace.token_ids).blocks[layer].attention
    np.testing.assert_allclose(flow.updated - flow.stream, own.output, atol=1e-3)
    expected = model.log_probabilities(trace, slice(None))
    np.testing.assert_allclose(log_softmax(flow.logits), expected, atol=1e-3, rtol=1e-3)


def test_a_model_that_computes_attention_otherwise_is_refused(gpt):
    with pytest.raises(InputError, match="bundled transformers"):
        work_out_attention(bundled.model("sliding-window"), gpt.trace("The cat"), 0)
