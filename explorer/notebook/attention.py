"""Anyone's attention weights, drawn as the page "Attention heads" draws a bundled model's."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from explorer.analysis.head_readings import Reading
from explorer.attention.trace import AttentionMap, Trace
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.heads import VIEWS, heads_panel, usual_view
from explorer.notebook.labelling import Labelled, check_index, label_weights
from explorer.text.token_marks import SPECIAL

MOST_WEIGHTS = 40_000_000  # Every head of gpt2 on 512 tokens. It makes a file of about 30 MB.
ROUNDING = 0.02  # A row in half precision may miss a sum of 1 by this much.
SINK_SHARES = 1.5  # Times an even share.
HOW_TO_READ = (
    "A dot before a token is a space, and hatching marks what a causal mask hides. After a click "
    "on the figure, ← and → step, Space plays, and Shift-click overlays a head."
)

Tokens = Sequence[str] | Sequence[Sequence[str]]


def show_attention(
    attention: Any,  # noqa: ANN401
    tokens: Tokens | None = None,
    *,
    key_tokens: Tokens | None = None,
    layer: int = 0,
    head: int = 0,
    view: str | None = None,
    item: int | None = None,
    kind: str | None = None,
) -> Figure:
    """Draw every head, with `head` of `layer` open as a "heatmap", as "lines" or as "text".

    `attention` is a trace, the tuple from transformers' `output_attentions`, what
    `nn.MultiheadAttention` returns, or an array whose last two axes are queries and keys. `item`
    chooses from a batch, and `kind` from a trace's maps.

    >>> show_attention([[1.0, 0.0], [0.25, 0.75]], ["A", "Ġcat"]).notice
    '·cat gives 75% of its attention to itself.'
    """
    if isinstance(attention, Trace):
        attention = _map_of(attention, kind)
    if isinstance(attention, AttentionMap):
        labelled = _from_map(attention, tokens, key_tokens)
    else:
        labelled = label_weights(attention, tokens, key_tokens, item)
    weights = labelled.weights
    _check_weights(weights)
    layers, heads = weights.shape[:2]
    opened = check_index("layer", layer, count=layers), check_index("head", head, count=heads)
    if view is not None and view not in list(VIEWS):
        raise InputError(f"Choose the view from {', '.join(VIEWS)}, not {view!r}.")

    panel = heads_panel(
        _reading_of(labelled),
        opened=opened,
        overlay=(),
        names=_names(layers, heads),
        habits=[""] * (layers * heads),
        send_all=True,
        sinks=_has_sink(labelled),
    )
    token = _last_word(labelled.queries)
    settings = {
        "layer": opened[0],
        "head": opened[1],
        "token": token,
        "view": view or usual_view(labelled.queries, labelled.keys),
        "walk": "tokens",
    }
    remarks = safe.sentences(*labelled.remarks, _about_sums(weights))
    return Figure(
        [Frame([panel], panel.describe(token))],
        notes=[HOW_TO_READ],
        title="Attention",
        caption=_caption(weights),
        settings={name: str(value) for name, value in settings.items()},
        messages=[remarks] if remarks else [],
    )


def _map_of(trace: Trace, kind: str | None) -> AttentionMap:
    kind = kind or ("cross" if "cross" in trace.maps else next(iter(trace.maps)))
    if kind not in list(trace.maps):
        raise InputError(f"Choose the kind from {', '.join(trace.maps)}, not {kind!r}.")
    return trace.maps[kind]


def _from_map(
    attention: AttentionMap, tokens: Tokens | None, key_tokens: Tokens | None
) -> Labelled:
    if tokens is not None or key_tokens is not None:
        return label_weights(attention.weights[:, None], tokens, key_tokens, item=0)
    queries, keys = attention.query_tokens, attention.key_tokens
    return Labelled(attention.weights, queries, keys, attention.mask, remarks=[])


def _check_weights(weights: np.ndarray) -> None:
    if weights.size > MOST_WEIGHTS:
        raise InputError(
            f"These are {weights.size:,} weights, and a figure holds {MOST_WEIGHTS:,}. Give "
            "fewer layers, or a shorter text."
        )
    if not np.isfinite(weights).all():
        layer, head, query, _ = np.argwhere(~np.isfinite(weights))[0]
        raise InputError(
            f"Query {query} of layer {layer}, head {head} has a weight that is NaN or infinite. "
            "Give the weights after the softmax, from a mask that leaves each query a key."
        )


def _about_sums(weights: np.ndarray) -> str:
    sums = weights.sum(axis=-1)
    least, most = safe.number(float(sums.min()), 2), safe.number(float(sums.max()), 2)
    if weights.min() < 0:
        return (
            "Some of these numbers are negative, so they may be scores from before the softmax. "
            f"Their rows sum to between {least} and {most}. The colours run from 0 to 1 only."
        )
    if stray := int((abs(sums - 1) > ROUNDING).sum()):
        return (
            f"Not every row sums to 1: {stray:,} of {sums.size:,} miss it, and the sums run from "
            f"{least} to {most}. Dropout does that, and so does a softmax along the wrong axis."
        )
    return ""


def _last_word(tokens: list[str]) -> int:
    """Where to open. The row of a full stop or of an end mark tells little.

    >>> _last_word(["[CLS]", "it", "ran", ".", "[SEP]"]), _last_word(["?", "!"])
    (2, 1)
    """
    words = (
        position
        for position, token in enumerate(tokens)
        if any(map(str.isalnum, token)) and not SPECIAL.fullmatch(token)
    )
    return max(words, default=len(tokens) - 1)


def _has_sink(labelled: Labelled) -> bool:
    """Whether heads park weight on the first key. It may be a word like any other.

    A sink gets well over an even share of the last query's weight, across several layers.
    """
    layers, _, _, keys = labelled.weights.shape
    begins_own_text = labelled.keys is labelled.queries
    if layers == 1 or not (begins_own_text or SPECIAL.fullmatch(labelled.keys[0])):
        return False
    return bool(labelled.weights[:, :, -1, 0].mean() > SINK_SHARES / keys)


def _reading_of(labelled: Labelled) -> Reading:
    return Reading(
        weights=labelled.weights,
        ungrouped=labelled.weights,
        mask=labelled.mask,
        queries=labelled.queries,
        keys=labelled.keys,
        combine="heads",
        query_groups=[[position] for position in range(len(labelled.queries))],
        key_groups=[[position] for position in range(len(labelled.keys))],
        is_regrouped=False,
    )


def _names(layers: int, heads: int) -> list[str]:
    if layers == 1:
        return [f"Head {head}" for head in range(heads)] if heads > 1 else [""]
    return [f"Layer {layer}, head {head}" for layer, head in np.ndindex(layers, heads)]


def _caption(weights: np.ndarray) -> str:
    layers, heads, queries, keys = weights.shape
    return (
        f"Attention Explorer. {safe.count(layers, 'layer')} of {safe.count(heads, 'head')}, "
        f"{safe.count(queries, 'query', 'queries')} and {safe.count(keys, 'key')}."
    )
