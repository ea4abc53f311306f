"""One attention weight, with every number on the way from its query and key to the output."""

from dataclasses import dataclass

import numpy as np

from explorer.attention.dot_product import replay
from explorer.attention.trace import AttentionMap
from explorer.shapes import Float

Vector = Float[np.ndarray, " d_head"]


@dataclass(frozen=True)
class WorkedWeight:
    query: Vector
    key: Vector
    value: Vector
    score: float
    scaled: float
    masked: float  # With the mask added, and any bias.
    largest: float  # In the row. Taking it from every score keeps exp small, and moves no weight.
    power: float  # The softmax's numerator.
    total: float  # Its denominator.
    weight: float
    output: Vector  # Of the whole row.


def work_out_weight(
    attention: AttentionMap, head: tuple[int, int], query: int, key: int
) -> WorkedWeight:
    steps = replay(attention, *head)
    row = steps.masked[query].astype(np.float64)
    largest = row.max()
    powers = np.exp(row - largest)
    return WorkedWeight(
        query=attention.queries[head][query],
        key=attention.keys[head][key],
        value=attention.values[head][key],
        score=steps.scores[query, key].item(),
        scaled=steps.scaled[query, key].item(),
        masked=row[key].item(),
        largest=largest.item(),
        power=powers[key].item(),
        total=powers.sum().item(),
        weight=float(attention.weights[head][query, key]),
        output=steps.output[query],
    )
