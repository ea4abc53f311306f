"""Why the stream needs a norm: how it grows, and what attention would make of that."""

from functools import partial

import numpy as np

from explorer.figures import safe
from explorer.figures.figure import Frame
from explorer.figures.panels import Bars
from explorer.figures.safe import Html
from explorer.models.parts import Norm
from explorer.views.transformer.analysis.journey import Journey
from explorer.views.transformer.analysis.normalising import (
    as_rms_norm,
    attend_with_and_without_scaling,
    normalise,
    spread_of,
)
from explorer.views.transformer.followed import Followed
from explorer.views.transformer.norm_steps import ALIKE, number_rows, write
from explorer.views.transformer.zoom_head import own_attention

PARTS = {"attention": "attention", "cross": "cross-attention", "mlp": "MLP"}
SATURATED = 0.95  # A softmax's largest weight.


def growth_frame(followed: Followed, journey: Journey) -> Frame:
    labels = [f"layer {part.layer}, {PARTS[part.kind]}" for part in journey.parts]
    streams = [part.before[followed.token] for part in journey.parts]
    plain = Norm(gain=np.ones_like(streams[0]), bias=np.zeros_like(streams[0]))
    before = np.array([spread_of(x) for x in streams])
    after = np.array([spread_of(normalise(x, plain).scaled) for x in streams])
    bars = partial(Bars, labels, digits=2, most=float(before.max()), width=27)
    notice = safe.fill(
        "Each part adds to the <i>stream</i>, the token's running sum. From the first part to the "
        "last, the spread of {token} {change}. Each part has a norm that scales a copy, so it "
        "reads numbers of a steady size, and the stream itself is left as it is.",
        token=safe.word(followed.tokens[followed.token]),
        change=safe.change(safe.number, before[0], before[-1], digits=1),
    )
    panels = [
        bars(before, title="The stream's spread before each part"),
        bars(after, title="Its spread once scaled"),
    ]
    return Frame(panels, notice, label="Why: the stream's size")


def unscaled_frame(followed: Followed, layer: int, stream: np.ndarray) -> Frame:
    """In the head that shares its attention most evenly, since that has most to lose."""
    mask = own_attention(followed).mask
    both = attend_with_and_without_scaling(followed.model.layer_parts(layer), stream, mask)
    is_seen = mask[followed.token] == 0
    usual, unscaled = (weights[:, followed.token, is_seen] for weights in both)
    head = int(usual.max(axis=-1).argmin())
    keys = [token for token, seen in zip(followed.tokens, is_seen, strict=True) if seen]
    bars = partial(Bars, keys, most=1, width=27)
    panels = [
        bars(usual[head], title="Attention with the norm"),
        bars(unscaled[head], title="Attention without its division"),
    ]
    notice = describe_unscaled(head, usual[head], unscaled[head])
    return Frame(panels, notice, label="Why: without it")


def describe_unscaled(head: int, usual: np.ndarray, unscaled: np.ndarray) -> Html:
    opening = "Queries and keys both grow with the stream, so scores grow about as its square."
    if len(usual) == 1:
        return safe.sentences(opening, "This token sees only itself, so it shows no change.")
    before, after = float(usual.max()), float(unscaled.max())
    change = (
        f"In head {head}, this layer's most even, leave out the division and the largest weight "
        f"{safe.change(safe.percent, before, after)}."
    )
    if before < SATURATED <= after:
        outcome = "Such a softmax mixes next to nothing, and can hardly learn."
    else:
        outcome = "Here that does not tip the softmax into giving one token nearly all."
    return safe.sentences(opening, change, outcome if before < SATURATED else "")


def other_inputs_frame(x: np.ndarray, norm: Norm) -> Frame:
    inputs = {"x": x, "10 × x": 10 * x, "x + 10": x + 10}
    by_layer_norm, by_rms_norm = (
        {name: normalise(row, each).scaled for name, row in inputs.items()}
        for each in (norm, as_rms_norm(norm))
    )
    panels = [
        number_rows("Three inputs", inputs, width=20),
        number_rows("Scaled by layer norm", by_layer_norm, width=20),
        number_rows("Scaled by RMSNorm", by_rms_norm, width=20),
    ]
    notice = safe.sentences(
        "Each layer adds to a token's numbers, so their size drifts. A norm is there to hide that "
        "from the next layer.",
        describe_sameness("Layer norm", by_layer_norm),
        describe_sameness("RMSNorm", by_rms_norm),
    )
    return Frame(panels, notice, label="Why: any size will do")


def describe_sameness(name: str, scaled: dict[str, np.ndarray]) -> str:
    gaps = {other: float(np.abs(row - scaled["x"]).max()) for other, row in scaled.items()}
    if gaps["10 × x"] >= ALIKE:
        return f"{name} moves by {write(gaps['10 × x'])} for 10 × x, since ε is not small here."
    if gaps["x + 10"] >= ALIKE:
        return f"{name} gives the same for 10 × x, but not for x + 10."
    return f"{name} gives the same for all three."
