"""Rotary positions (Su et al. 2021): turn queries and keys instead of adding to the words.

Pairs are neighbouring columns, as in the paper. Llama pairs column i with column i + d_head/2.
"""

import torch
from jaxtyping import Float
from torch import Tensor

from explorer.attention.positions import sinusoidal


def rotate(
    vectors: Float[Tensor, "*batch position d_head"], first_position: int = 0
) -> Float[Tensor, "*batch position d_head"]:
    """Turn pair i at position p by p / 10000^(2i/d_head), so scores depend on offsets alone.

    Read as a complex number, (x, y) is turned by one product: (x + iy)(cos + i sin).
    """
    length, d_head = vectors.shape[-2:]
    waves = torch.from_numpy(sinusoidal(first_position + length, d_head)[first_position:])
    sin, cos = waves[:, 0::2].to(vectors), waves[:, 1::2].to(vectors)
    pairs = torch.view_as_complex(vectors.contiguous().unflatten(-1, (-1, 2)))
    return torch.view_as_real(pairs * torch.complex(cos, sin)).flatten(-2)
