"""The three figures that draw a trace: arcs, the working of one head, and all heads."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from explorer.attention.head_scores import habits
from explorer.attention.trace import AttentionMap, Prediction
from explorer.ui.address import Choice, Param, Whole
from explorer.ui.figures import envelope
from explorer.ui.safe import visible

if TYPE_CHECKING:
    from explorer.attention.dot_product import Steps

STAGES = {stage: stage for stage in ("scores", "scale", "mask", "softmax", "sum")}
VIEWS = {"heatmap": "Heat map", "lines": "Lines", "text": "Text"}
WALKS = {"tokens": "By token", "heads": "By head"}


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


def heads(attention: AttentionMap, params: Sequence[Param[Any]]) -> None:
    """`params` are the layer, head, token, view, walk and overlay."""
    data = {
        "queries": labels(attention.query_tokens),
        "keys": labels(attention.key_tokens),
        "layers": attention.weights.shape[0],
        "heads": attention.weights.shape[1],
        "habits": _habits(attention),
        "views": VIEWS,
        "walks": WALKS,
    }
    arrays = {"weights": attention.weights, "mask": attention.mask}
    envelope.show("heads", data, arrays, params=params)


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


def _habits(attention: AttentionMap) -> list[str]:
    layers, heads = attention.weights.shape[:2]
    if len(attention.query_tokens) < 3:
        return [""] * (layers * heads)
    shares = {name: scores.flatten() for name, scores in habits(attention.weights).items()}
    sentences = []
    for index in range(layers * heads):
        name = max(shares, key=lambda name: shares[name][index])
        sentences.append(
            f"Over this whole text, the head gives {shares[name][index]:.0%} to {name}."
        )
    return sentences
