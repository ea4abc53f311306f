import pytest
from safetensors.numpy import load

import explorer
from explorer import cards
from explorer.models.weight_files import pack_weights, unpack_weights
from explorer.models.weights import Weights, linear_blueprint, random_weights

NETWORKS = ["tiny-gpt", "translator", "bahdanau", "recall-recurrent", "feedforward"]


@pytest.mark.parametrize("name", NETWORKS)
def test_weights_are_written_as_they_were_read(name):
    stored = load((cards.find_folder(name) / cards.WEIGHTS).read_bytes())
    written = load(pack_weights(explorer.load_model(name).weights))
    assert written.keys() == stored.keys()
    assert all((written[each] == stored[each]).all() for each in stored)


@pytest.mark.parametrize(
    ("blueprint", "named"),
    [
        (Weights(one=linear_blueprint(2, 4)), "one.weight"),
        (Weights(one=linear_blueprint(2, 3, bias=False)), "one.bias"),
        (Weights(one=linear_blueprint(2, 3), two=linear_blueprint(2, 3)), "two.weight"),
    ],
)
def test_a_weight_that_is_missing_misshapen_or_unused_is_named(blueprint, named):
    content = pack_weights(random_weights(Weights(one=linear_blueprint(2, 3)), seed=0))
    with pytest.raises(ValueError, match=named):
        unpack_weights(content, blueprint)
