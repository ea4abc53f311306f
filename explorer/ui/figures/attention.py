"""The three figures that draw a trace: arcs, the working of one head, and all heads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from explorer.attention.head_scores import habits
from explorer.attention.masks import Mask
from explorer.attention.readings import Weights, shrink
from explorer.attention.trace import AttentionMap, Prediction
from explorer.ui.address import Choice, Param, Whole
from explorer.ui.figures import envelope
from explorer.ui.figures.panels import Axis, Heat
from explorer.ui.safe import visible

if TYPE_CHECKING:
    from explorer.attention.dot_product import Steps

STAGES = {stage: stage for stage in ("scores", "scale", "mask", "softmax", "sum")}
VIEWS = {"heatmap": "Heat map", "lines": "Lines", "text": "Text"}
WALKS = {"tokens": "By token", "heads": "By head"}
MOST_WEIGHTS = 1_300_000  # Beyond this, only the heads in view are sent exactly.


@dataclass(frozen=True)
class Reading:
    """Weights as the visitor has asked to see them."""

    weights: Weights
    mask: Mask
    queries: list[str]
    keys: list[str]  # The same list, in self-attention.
    names: list[str]
    sinks: bool = True  # Whether the first key is the model's first token.
    workable: bool = True  # Whether each weight is still one head's own.


def arcs(
    attention: AttentionMap,
    head: tuple[int, int],
    predictions: Sequence[Prediction],
    title: str,
    token: Whole,
) -> None:
    data = {**_reading(attention, predictions), "title": title}
    arrays = {"weights": attention.weights[head], "mask": attention.mask}
    envelope.show("arcs", data, arrays, params=[token])


def working(
    attention: AttentionMap,
    head: tuple[int, int],
    steps: "Steps",
    predictions: Sequence[Prediction],
    params: tuple[Whole, Choice],
) -> None:
    """`params` are the token and the stage."""
    arrays = {name: tensor.numpy() for name, tensor in vars(steps).items()}
    arrays |= {"values": attention.values[head], "mask": attention.mask}
    envelope.show("masks", _reading(attention, predictions), arrays, params=params)


def heads(reading: Reading, params: Mapping[str, Param[Any]]) -> None:
    """`params` are the layer, head, token, key, view, walk, overlay and tab."""
    layers, heads, *size = reading.weights.shape
    weights, count = reading.weights.reshape(-1, *size), layers * heads
    sent = list(range(count))
    if weights.size > MOST_WEIGHTS:
        chosen = [
            params["layer"].get() * heads + params["head"].get(),
            *params["overlay"].get()[-4:],
        ]
        sent = [int(index) for index in dict.fromkeys(chosen) if index in sent]
    hidden = shrink(reading.mask, side := 64 if count <= 16 else 32) < 0
    data = {
        "queries": labels(reading.queries),
        "keys": None if reading.keys is reading.queries else labels(reading.keys),
        "layers": layers,
        "heads": heads,
        "sent": sent,
        "small": hidden.shape,
        "names": reading.names,
        "habits": _habits(reading),
        "sinks": reading.sinks,
        "workable": reading.workable,
        "views": VIEWS,
        "walks": WALKS,
    }
    exact = (weights if len(sent) == count else weights[sent]).reshape(len(sent), -1)
    arrays = {
        # Half as much to send, under a causal mask.
        "unmasked": exact.compress(reading.mask.ravel() == 0, axis=1),
        "mask": reading.mask,
        "thumbnails": np.where(hidden, np.nan, shrink(weights, side)),
    }
    envelope.show("heads", data, arrays, params=list(params.values()))


def weight_map(
    attention: AttentionMap,
    head: tuple[int, int],
    query: int | None = None,
    key: int | None = None,
    **options: Any,
) -> Heat:
    """One head as a panel."""
    return Heat(
        np.where(np.isinf(attention.mask), np.nan, attention.weights[head]),
        Axis(labels(attention.query_tokens), "query: who looks", "query", query),
        Axis(labels(attention.key_tokens), "key: who is seen", "key", key),
        **options,
    )


def labels(tokens: Sequence[str]) -> list[str]:
    return [visible(token) for token in tokens]


def _reading(attention: AttentionMap, predictions: Sequence[Prediction]) -> dict[str, Any]:
    return {
        "tokens": labels(attention.query_tokens),
        "predictions": [
            {
                "guesses": [(visible(token), share) for token, share in each.guesses],
                "actual": each.actual and visible(each.actual),
            }
            for each in predictions
        ],
    }


def _habits(reading: Reading) -> list[str]:
    if len(reading.queries) < 3 or reading.keys is not reading.queries:
        return [""] * len(reading.names)
    shares = {name: scores.flatten() for name, scores in habits(reading.weights).items()}
    sentences = []
    for index in range(len(reading.names)):
        name = max(shares, key=lambda name: shares[name][index])
        sentences.append(f"On average, this head gives {shares[name][index]:.0%} to {name}.")
    return sentences
