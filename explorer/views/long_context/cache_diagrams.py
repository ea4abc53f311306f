"""Sketches of the key-value cache: what it holds, and how heads can share it."""

from collections.abc import Sequence

from explorer.figures.panels import Box, Diagram, Wire

TOKENS_SKETCHED = 5


def cache_diagram(tokens: Sequence[str], width: float) -> Diagram:
    """The newest token's query meets the key of every token so far."""
    shown = tokens[:TOKENS_SKETCHED]
    newest = len(shown) - 1
    boxes = [Box(newest, 0, "query", colour="query", lit=True)]
    for at, token in enumerate(shown):
        boxes += [
            Box(at, 2, "key", colour="key"),
            Box(at, 2.75, "value", colour="value"),
            Box(at, 3.5, token, colour="query" if at == newest else "text", plain=True),
        ]
    wires = [
        Wire([(newest, 0), (at, 1.3), (at, 2)], colour="query", lit=True)
        for at in range(len(shown))
    ]
    title = "Each new token looks at all before it, so their keys and values are kept"
    return Diagram(boxes, wires, columns=len(shown), rows=4.5, title=title, width=width)


def sharing_diagram(heads: int, groups: int, width: float) -> Diagram:
    """Grouped-query attention (Ainslie et al. 2023): heads share one set of keys."""
    sharers = heads // groups
    middles = [group * sharers + (sharers - 1) / 2 for group in range(groups)]
    boxes = [Box((heads - 1) / 2, 0, f"the queries of {heads} heads", 20, "query", plain=True)]
    boxes += [
        Box(head, 0.7, "", 0.75, "query", lit=True, tip=f"head {head}") for head in range(heads)
    ]
    for middle in middles:
        boxes += [
            Box(middle, 2.75, "keys", 0.92 * sharers, "key"),
            Box(middle, 3.5, "values", 0.92 * sharers, "value"),
        ]
    wires = [
        Wire([(head, 1), (middles[head // sharers], 2.45)], "query", lit=True, head=False)
        for head in range(heads)
    ]
    title = "Let heads share their keys and values"
    return Diagram(boxes, wires, columns=heads, rows=4.5, title=title, width=width)
