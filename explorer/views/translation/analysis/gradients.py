"""How much a network's last output depends on each earlier input, before any training.

Learning can only link two tokens if gradient flows between them. A recurrent network multiplies
it by a matrix at every step back; attention reaches any token in one.
"""

from dataclasses import dataclass

import numpy as np

from explorer.models.config import TransformerConfig
from explorer.models.multi_head import attention_blueprint, multi_head_attention
from explorer.models.weights import Start, map_weights
from explorer.shapes import Float

WIDTH = 64


@dataclass(frozen=True)
class Gradients:
    sizes: dict[str, Float[np.ndarray, " distance"]]  # By network. The first is at distance 1.

    def share_left(self, network: str, distance: int) -> float:
        """The gradient at this distance, as a share of that at distance 1."""
        return float(self.sizes[network][distance - 1] / self.sizes[network][0])


def gradient_by_distance(length: int, seed: int = 0, keep_bias: float = 0.0) -> Gradients:
    """The length of ∂(last output)/∂(input), from distance 1 up, as a mean over 16 random inputs.

    `keep_bias` is added to the GRU's update gate: the higher, the more of its state it keeps.
    """
    import torch  # Only a gradient needs it.

    generator = torch.Generator().manual_seed(seed)

    def draw(_name: str, like: "torch.Tensor | Start") -> torch.Tensor:
        """torch's usual start, from our seed."""
        empty = torch.empty(like.shape, dtype=torch.float64)
        return empty.uniform_(-(WIDTH**-0.5), WIDTH**-0.5, generator=generator)

    rnn = torch.nn.RNN(WIDTH, WIDTH, batch_first=True, dtype=torch.float64)
    gru = torch.nn.GRU(WIDTH, WIDTH, batch_first=True, dtype=torch.float64)
    for network in (rnn, gru):
        network.load_state_dict({name: draw(name, old) for name, old in network.named_parameters()})
    gru.state_dict()["bias_hh_l0"][WIDTH : 2 * WIDTH] += keep_bias
    attention = map_weights(draw, attention_blueprint(WIDTH))

    x = torch.randn(16, length, WIDTH, generator=generator, dtype=torch.float64, requires_grad=True)
    config = TransformerConfig(0, d_model=WIDTH, positions="none")
    outputs = {
        "Plain RNN": rnn(x)[0],
        "GRU": gru(x)[0],
        "Attention": multi_head_attention(attention, config, x).output,
    }
    sizes = {}
    for name, output in outputs.items():
        (gradient,) = torch.autograd.grad(output[:, -1].sum(), x)
        sizes[name] = gradient.norm(dim=-1).mean(dim=0).flip(0)[1:].numpy()
    return Gradients(sizes)
