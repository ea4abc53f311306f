import numpy as np
import pytest
from scipy.stats import norm

from explorer import bundled
from explorer.views.transformer.analysis.journey import follow_tokens
from explorer.views.transformer.analysis.neurons import open_mlp


@pytest.mark.parametrize("name", bundled.transformers())
def test_the_neurons_are_the_formulas_and_make_the_mlps_real_output(name):
    model = bundled.model(name)
    part = follow_tokens(model, model.frame(model.encode("I have a cat."))).parts_of(1)[-1]
    neurons = open_mlp(model, part, position=2)

    sums = neurons.weights @ neurons.inputs + neurons.biases
    np.testing.assert_allclose(neurons.sums, sums, atol=1e-4)
    np.testing.assert_allclose(neurons.activations, sums * norm.cdf(sums), atol=1e-4)
    narrow = model.stack.blocks[1].mlp.narrow
    output = narrow.weight @ neurons.activations + narrow.bias
    np.testing.assert_allclose(output, part.output[2], atol=1e-3)
    assert neurons.firing == (sums > 0).sum()
    assert neurons.strongest_first[0] == sums.argmax()
