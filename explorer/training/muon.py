"""Muon (Jordan et al. 2024): momentum, with each matrix's update made nearly orthogonal.

torch has a Muon, but it works in bfloat16, which most processors only emulate; there its step
takes longer than the forward and backward pass together. This one works in float32. Updates are
scaled to the size of AdamW's (Liu et al. 2025), so that one learning rate serves both.
"""

from collections import defaultdict
from collections.abc import Iterable

import torch
from torch import Tensor

from explorer.shapes import Float

MOMENTUM = 0.95


def orthogonalise(matrices: Float[Tensor, "... row column"]) -> Float[Tensor, "... row column"]:
    """Push every singular value close to 1, by five steps of a Newton-Schulz iteration."""
    if matrices.shape[-2] > matrices.shape[-1]:
        return orthogonalise(matrices.mT).mT
    x = matrices / matrices.norm(dim=(-2, -1), keepdim=True).clamp(min=1e-7)
    x = x.reshape(-1, *matrices.shape[-2:])
    for _ in range(5):
        # x becomes 3.4445 x + (2.0315 gram² − 4.7750 gram) x. Each baddbmm is a product and a sum.
        gram = x @ x.mT
        polynomial = torch.baddbmm(gram, gram, gram, beta=-4.7750, alpha=2.0315)
        x = torch.baddbmm(x, polynomial, x, beta=3.4445)
    return x.reshape(matrices.shape)


class Muon(torch.optim.Optimizer):
    def __init__(
        self, matrices: Iterable[Tensor], lr: float = 1e-3, weight_decay: float = 0.0
    ) -> None:
        super().__init__(matrices, {"lr": lr, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]  # No closure is taken.
        for group in self.param_groups:
            by_shape = defaultdict(list)  # Matrices of one shape are orthogonalised together.
            for matrix in group["params"]:
                if matrix.grad is not None:
                    by_shape[matrix.shape].append(matrix)
            for shape, matrices in by_shape.items():
                updates = orthogonalise(torch.stack([self._ahead(each) for each in matrices]))
                for matrix, update in zip(matrices, updates, strict=True):
                    matrix.mul_(1 - group["lr"] * group["weight_decay"])
                    matrix.sub_(update, alpha=group["lr"] * 0.2 * max(shape) ** 0.5)

    def _ahead(self, matrix: Tensor) -> Tensor:
        """Nesterov's momentum: the running average of gradients, as it will be a step from now."""
        assert matrix.grad is not None
        if "average" not in self.state[matrix]:
            self.state[matrix]["average"] = torch.zeros_like(matrix)
        average = self.state[matrix]["average"]
        average.lerp_(matrix.grad, 1 - MOMENTUM)
        return matrix.grad.lerp(average, MOMENTUM)
