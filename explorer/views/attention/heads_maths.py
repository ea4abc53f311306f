"""The arithmetic behind one weight of the Heads view, however heads and tokens were combined."""

from explorer.analysis.head_readings import HeadReading, WeightOrigin, find_origin, rollout_step
from explorer.attention.trace import AttentionMap
from explorer.figures import safe
from explorer.figures.figure import Latex
from explorer.figures.safe import Html
from explorer.views.common.formulas import Maths, attention_row, latex_number
from explorer.views.common.heads import Head


def work_out(attention: AttentionMap, reading: HeadReading, head: Head, row: int) -> Maths:
    """The largest weight in the pinned row, from the model's own weights to the one drawn."""
    origin = find_origin(attention, reading, head, row)
    if reading.combine == "mean":
        maths = mean_maths(attention, origin, layer=head[0])
    elif reading.combine == "rollout":
        maths = rollout_maths(attention, reading, origin, layer=head[0])
    else:
        maths = attention_row(attention, head, origin.query, origin.key)
    if reading.is_regrouped:
        maths += regrouping_maths(reading, origin, row)
    return maths


def mean_maths(attention: AttentionMap, origin: WeightOrigin, layer: int) -> Maths:
    terms = " + ".join(f"{weight:.3f}" for weight in origin.in_each_head)
    count = len(origin.in_each_head)
    return [
        Latex(r"w_{ij} = \frac{1}{H} \sum_{h} w^{(h)}_{ij}"),
        safe.fill(
            "Over the {heads} of layer {layer}, the mean weight of {pair} is:",
            heads=safe.count(count, "head"),
            layer=layer,
            pair=pair_of(attention, origin),
        ),
        Latex(
            rf"w_{{{origin.query},{origin.key}}} = \frac{{{terms}}}{{{count}}}"
            f" = {origin.combined:.3f}"
        ),
    ]


def rollout_maths(
    attention: AttentionMap, reading: HeadReading, origin: WeightOrigin, layer: int
) -> Maths:
    step = rollout_step(
        attention, reading.ungrouped, layer=layer, query=origin.query, key=origin.key
    )
    return [
        Latex(
            r"w^{(l)}_{ij} = \tfrac12\, w^{(l-1)}_{ij} + \tfrac12 \sum_n a^{(l)}_{in}\, "
            r"w^{(l-1)}_{nj}"
        ),
        safe.fill(
            "In layer l, a is the mean of the heads' weights. Half of what a token holds stays "
            "with it, and half is what it takes from the tokens that it looks at. Before the first "
            "layer, each holds only itself. Up to layer {layer}, the weight of {pair} is:",
            layer=layer,
            pair=pair_of(attention, origin),
        ),
        Latex(
            rf"w^{{({layer})}}_{{{origin.query},{origin.key}}} = \tfrac12 \times {step.held:.3f}"
            rf" + \tfrac12 \times {step.taken:.3f} = {origin.combined:.3f}"
        ),
    ]


def regrouping_maths(reading: HeadReading, origin: WeightOrigin, row: int) -> Maths:
    given = latex_number(origin.given, digits=4)
    shown = latex_number(origin.shown, digits=4)
    return [
        safe.fill(
            "Those are the model's own tokens and positions. In the picture, {query} stands for "
            "{rows} and {key} for {columns}. The weight between them is divided by all that goes "
            "from {query} to the keys that are shown:",
            query=safe.word(safe.visible(reading.queries[row])),
            rows=positions_of(reading.query_groups[row]),
            key=safe.word(safe.visible(reading.keys[origin.column])),
            columns=positions_of(reading.key_groups[origin.column]),
        ),
        Latex(
            r"\frac{\sum_{i \in \text{query}} \sum_{j \in \text{key}} w_{ij}}"
            r"{\sum_{i \in \text{query}} \sum_{j \text{ shown}} w_{ij}}"
            rf" = \frac{{{given}}}{{{shown}}} = {origin.drawn:.3f}"
        ),
    ]


def pair_of(attention: AttentionMap, origin: WeightOrigin) -> Html:
    query = safe.word(safe.visible(attention.query_tokens[origin.query]))
    key = safe.word(safe.visible(attention.key_tokens[origin.key]))
    return safe.fill("{query} on {key}", query=query, key=key)


def positions_of(group: list[int]) -> str:
    return f"token {group[0]}" if len(group) == 1 else f"tokens {group[0]} to {group[-1]}"
