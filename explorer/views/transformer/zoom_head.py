"""A head, opened: its whole computation, and the sum behind its largest weight."""

from explorer.analysis.one_weight import work_out_weight
from explorer.attention.dot_product import replay
from explorer.attention.trace import AttentionMap
from explorer.figures import safe
from explorer.figures.figure import Frame
from explorer.figures.flow import Flow
from explorer.views.common.flow.steps import flow_figure
from explorer.views.common.formulas import Maths, attention_row
from explorer.views.transformer.followed import Followed, head_steps
from explorer.views.transformer.panels.model_parts import Factor, OpenedHead, Products


def own_attention(followed: Followed) -> AttentionMap:
    return followed.trace.maps["decoder" if followed.english else "self"]


def head_frames(followed: Followed, layer: int, head: int) -> list[Frame]:
    """The picture of "Self-attention": all of it, and then the steps that one head takes."""
    flow = flow_figure(followed.model, followed.trace, layer=layer, head=head, token=followed.token)
    frames = []
    for step in head_steps(rotates=followed.positions == "rotary"):
        frame = flow.frames[step]
        (panel,) = frame.panels
        assert isinstance(panel, Flow)
        label = f"Head {head}: {frame.label.lower()}"
        frames.append(Frame([OpenedHead(panel)], frame.notice, label=label))
    return frames


def weight_frame(followed: Followed, layer: int, head: int) -> Frame:
    attention = own_attention(followed)
    key = int(attention.weights[layer, head, followed.token].argmax())
    worked = work_out_weight(attention, (layer, head), followed.token, key)
    asking, found = followed.tokens[followed.token], followed.tokens[key]
    size = len(worked.query)
    panel = Products(
        Factor(f"query of {asking}", "query", worked.query),
        Factor(f"key of {found}", "key", worked.key),
        steps=[
            ("The sum is their score", safe.number(worked.score, 2)),
            (f"Divide by √{size}", safe.number(worked.scaled, 2)),
            (describe_rival(attention, layer, head, followed.token), safe.percent(worked.weight)),
        ],
    )
    notice = safe.fill(
        "Why does this head give {found} {weight}? It multiplies the <i>query</i> of {asking} with "
        "the <i>key</i> of {found}, in {size} pairs, and adds them up. What counts is not "
        "the score's size, but its lead over the other keys' scores.",
        found=safe.word(found),
        weight=safe.percent(worked.weight),
        asking=safe.word(asking),
        size=size,
    )
    return Frame([panel], notice, label="One weight")


def describe_rival(attention: AttentionMap, layer: int, head: int, query: int) -> str:
    scaled = replay(attention, layer, head).scaled[query]
    _best, *others = sorted(scaled[attention.mask[query] == 0], reverse=True)
    if not others:
        return "Softmax: it sees no other key"
    return f"Softmax: the next best is {safe.number(others[0], 2)}"


def work_out(followed: Followed, layer: int, head: int) -> Maths:
    return attention_row(own_attention(followed), (layer, head), followed.token)
