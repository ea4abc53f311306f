"""Anyone's attention weights, drawn as the page "Attention heads" draws a bundled model's."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from explorer.analysis.head_readings import HeadReading
from explorer.attention.trace import AttentionMap, Trace
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.heads import VIEWS, heads_panel, usual_view
from explorer.notebook.labelling import Labelled, check_index, label_weights
from explorer.notebook.scores import draw_scores
from explorer.notebook.shares import ROUNDING, are_shares
from explorer.text.token_marks import SPECIAL

MOST_WEIGHTS = 40_000_000  # Every head of gpt2 on 512 tokens. It makes a file of about 30 MB.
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

    `attention` is a trace, a transformers model's output or its `attentions`, what
    `nn.MultiheadAttention` returns, a dictionary of layers, or an array whose last two axes are
    queries and keys. `item` chooses from a batch, and `kind` among a translator's attentions.
    Numbers that are no shares of attention, such as raw scores, are always drawn as heat maps.

    >>> show_attention([[1.0, 0.0], [0.25, 0.75]], ["A", "Ġcat"]).notice
    '·cat gives 75% of its attention to itself.'
    """
    if view is not None and view not in list(VIEWS):
        raise InputError(f"Choose the view from {', '.join(VIEWS)}, not {view!r}.")
    if isinstance(attention, Trace):
        attention = _map_of(attention, kind)
    if hasattr(attention, "columns") and tokens is None and key_tokens is None:
        tokens, key_tokens = _headings_of(attention)
    if isinstance(attention, AttentionMap):
        labelled = _from_map(attention, tokens, key_tokens, layer)
    else:
        labelled = label_weights(attention, tokens, key_tokens, layer=layer, item=item, kind=kind)
    _check_weights(labelled)
    heads = labelled.weights.shape[1]
    head = check_index("head", head, count=heads)
    names = _names(labelled.layers, heads)
    token = _last_word(labelled.queries)
    if are_shares(labelled.weights):
        figure = _draw_weights(labelled, names, head, token, view)
    else:
        figure = draw_scores(labelled, names, labelled.opened * heads + head, token)
    return replace(figure, title="Attention", caption=_caption(labelled.weights))


def _draw_weights(
    labelled: Labelled, names: list[str], head: int, token: int, view: str | None
) -> Figure:
    panel = heads_panel(
        _reading_of(labelled),
        opened=(labelled.opened, head),
        overlay=(),
        names=names,
        habits=[""] * len(names),
        send_all=True,
        sinks=_has_sink(labelled),
    )
    settings = {
        "layer": labelled.opened,
        "head": head,
        "token": token,
        "view": view or usual_view(labelled.queries, labelled.keys),
        "walk": "tokens",
    }
    remarks = safe.sentences(
        *labelled.remarks, _about_numbering(labelled.layers), _about_sums(labelled.weights)
    )
    return Figure(
        [Frame([panel], panel.describe(token))],
        notes=[HOW_TO_READ],
        settings={name: str(value) for name, value in settings.items()},
        messages=[remarks] if remarks else [],
    )


def _headings_of(table: Any) -> tuple[list[str], list[str] | None]:  # noqa: ANN401
    """A DataFrame names its own rows and columns."""
    queries, keys = list(map(str, table.index)), list(map(str, table.columns))
    return queries, None if keys == queries else keys


def _map_of(trace: Trace, kind: str | None) -> AttentionMap:
    kind = kind or ("cross" if "cross" in trace.maps else next(iter(trace.maps)))
    if kind not in list(trace.maps):
        raise InputError(f"Choose the kind from {', '.join(trace.maps)}, not {kind!r}.")
    return trace.maps[kind]


def _from_map(
    attention: AttentionMap, tokens: Tokens | None, key_tokens: Tokens | None, layer: int
) -> Labelled:
    weights = attention.weights
    if tokens is not None or key_tokens is not None:
        return label_weights(weights[:, None], tokens, key_tokens, layer=layer, item=0, kind=None)
    queries, keys = attention.query_tokens, attention.key_tokens
    opened = check_index("layer", layer, count=len(weights))
    return Labelled(weights, queries, keys, attention.mask, list(range(len(weights))), opened, [])


def _check_weights(labelled: Labelled) -> None:
    weights = labelled.weights
    if weights.size > MOST_WEIGHTS:
        raise InputError(
            f"These are {weights.size:,} weights, and a figure holds {MOST_WEIGHTS:,}. Give "
            "fewer layers, or a shorter text."
        )
    is_number = weights < np.inf  # −∞ is a score that a mask hides.
    if not is_number.all():
        layer, head, query, _ = np.argwhere(~is_number)[0]
        raise InputError(
            f"Query {query} of layer {labelled.layers[layer]}, head {head} has a weight that is "
            "NaN or infinite. Use a mask that leaves each query a key. If the query is padding, "
            "give the tokens, and name it <pad> among them."
        )


def _about_numbering(layers: list[int]) -> str:
    if len(layers) == 1 or layers == list(range(len(layers))):
        return ""
    return f"The small pictures count from 0. Their rows are layers {', '.join(map(str, layers))}."


def _about_sums(weights: np.ndarray) -> str:
    sums = weights.sum(axis=-1)
    least, most = safe.number(float(sums.min()), 2), safe.number(float(sums.max()), 2)
    if stray := int((sums < 1 - ROUNDING).sum()):
        return (
            f"Not every row sums to 1: {stray:,} of {sums.size:,} miss it, and the sums run from "
            f"{least} to {most}. The rest went to keys that are left out or were masked after the "
            "softmax, or to a sink that is no token."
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


def _reading_of(labelled: Labelled) -> HeadReading:
    return HeadReading(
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


def _names(layers: list[int], heads: int) -> list[str]:
    if layers == [0]:
        return [f"Head {head}" for head in range(heads)] if heads > 1 else [""]
    return [f"Layer {layer}, head {head}" for layer in layers for head in range(heads)]


def _caption(weights: np.ndarray) -> str:
    layers, heads, queries, keys = weights.shape
    return (
        f"Attention Explorer. {safe.count(layers, 'layer')} of {safe.count(heads, 'head')}, "
        f"{safe.count(queries, 'query', 'queries')} and {safe.count(keys, 'key')}."
    )
