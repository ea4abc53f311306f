import numpy as np
import pytest
import torch

from explorer import bundled
from explorer.analysis.attention_flow import work_out_attention
from explorer.errors import InputError


@pytest.mark.parametrize(("name", "layer"), [("tiny-gpt", 0), ("tiny-gpt", 3), ("tiny-bert", 1)])
def test_the_worked_layer_equals_the_models_own(name, layer):
    model = bundled.model(name)
    trace = model.trace("The cat sat on the mat")
    flow = work_out_attention(model, trace, layer)
    np.testing.assert_allclose(flow.steps.weights, trace.maps["self"].weights[layer], atol=1e-4)
    own = model.network.blocks[layer].attention(flow.x[None], torch.tensor(trace.maps["self"].mask))
    torch.testing.assert_close(flow.updated - flow.stream, own.output[0], atol=1e-3, rtol=1e-3)
    expected = model.log_probabilities(trace, slice(None))
    torch.testing.assert_close(flow.logits.log_softmax(dim=-1), expected, atol=1e-3, rtol=1e-3)


def test_a_model_that_computes_attention_otherwise_is_refused(gpt):
    with pytest.raises(InputError, match="bundled transformers only"):
        work_out_attention(bundled.model("sliding-window"), gpt.trace("The cat"), 0)
