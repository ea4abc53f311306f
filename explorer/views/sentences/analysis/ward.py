"""Ward's method (1963): keep joining the two groups that are most alike.

The cost of joining two groups is how much it adds to the squared distances of their members from
their centres. The formula of Lance and Williams (1967) gives a new group's costs from its parts'.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.shapes import Float, Int

NO_COST = 1e-9  # Anything less is rounding error.


@dataclass(frozen=True)
class Join:
    """Each group goes by the number of one member. The new one keeps the number `kept`."""

    kept: int
    gone: int
    cost: float


def join_alike(
    points: Float[np.ndarray, "point dim"], counts: list[int]
) -> list[Int[np.ndarray, " point"]]:
    """For each count, at most so many groups, numbered from 0. Equal points are never parted.

    >>> [groups.tolist() for groups in join_alike(np.array([[0], [1], [5], [7]]), [2, 3])]
    [[0, 0, 1, 1], [0, 0, 1, 2]]
    """
    joins = list(cheapest_joins(points))
    free = sum(join.cost < NO_COST for join in joins)
    groupings = []
    for count in counts:
        groups = np.arange(len(points))
        for join in joins[: max(len(points) - count, free)]:
            groups[groups == join.gone] = join.kept
        groupings.append(np.unique(groups, return_inverse=True)[1])
    return groupings


def cheapest_joins(points: Float[np.ndarray, "point dim"]) -> Iterator[Join]:
    """From a group for each point, down to one group of all."""
    points = points.astype(float)
    squares = (points**2).sum(axis=1)
    costs = points @ points.T
    costs *= -2
    costs += squares
    costs += squares[:, None]
    np.fill_diagonal(costs, np.inf)
    sizes = np.ones(len(points))
    # A join never makes a group's cheapest cost lower. So an old one is checked only when it leads.
    at_least = costs.min(axis=1)
    is_gone = np.zeros(len(points), dtype=bool)
    for _ in range(len(points) - 1):
        while True:
            a = int(at_least.argmin())
            costs[a, is_gone] = np.inf
            b = int(costs[a].argmin())
            cost = costs[a, b]
            if cost <= at_least[a]:
                break
            at_least[a] = cost
        a, b = sorted((a, b))
        yield Join(a, b, float(cost))

        weighed = (sizes[a] + sizes) * costs[a] + (sizes[b] + sizes) * costs[b] - sizes * cost
        sizes[a] += sizes[b]
        costs[a] = costs[:, a] = weighed / (sizes[a] + sizes)
        at_least[a], at_least[b] = cost, np.inf
        is_gone[b] = True
