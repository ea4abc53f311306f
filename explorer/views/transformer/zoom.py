"""One layer, enlarged down to one number: a head and a weight, and then the MLP and a neuron."""

from dataclasses import dataclass, replace

from explorer.figures import safe
from explorer.figures.figure import Frame
from explorer.views.common.formulas import Maths
from explorer.views.transformer import zoom_head, zoom_mlp
from explorer.views.transformer.analysis.journey import Sublayer, best_guesses
from explorer.views.transformer.analysis.neurons import Neurons, open_mlp
from explorer.views.transformer.followed import (
    Followed,
    Zoom,
)
from explorer.views.transformer.panels.model_parts import Branch, Guess, OneLayer


@dataclass(frozen=True)
class EnlargedLayer:
    frames: list[Frame]  # In the order of `Zoom`.
    maths: list[Maths]  # For each frame.


def enlarge(followed: Followed, parts: list[Sublayer], *, head: int, rank: int) -> EnlargedLayer:
    """`rank` chooses the neuron, counted from the strongest."""
    mlp = parts[-1]
    neurons = open_mlp(followed.model, mlp, followed.token)
    neuron = neurons.strongest_first[rank]

    to_attention, to_mlp = layer_frames(followed, parts, neurons, head)
    of_head = [
        to_attention,
        *zoom_head.head_frames(followed, mlp.layer, head),
        zoom_head.weight_frame(followed, mlp.layer, head),
    ]
    of_mlp = [
        to_mlp,
        zoom_mlp.mlp_frame(followed, mlp, neurons, neuron),
        zoom_mlp.neuron_frame(neurons, neuron),
    ]
    maths = [zoom_head.work_out(followed, mlp.layer, head)] * len(of_head)
    maths += [zoom_mlp.work_out(neurons, neuron)] * len(of_mlp)
    return EnlargedLayer([*of_head, *of_mlp], maths)


def layer_frames(
    followed: Followed, parts: list[Sublayer], neurons: Neurons, head: int
) -> list[Frame]:
    """The layer twice: on the way to one of its heads, and on the way to its MLP."""
    token = followed.tokens[followed.token]
    branches = [draw_branch(followed, part, neurons) for part in parts]
    entering = guess_from(followed, parts[0], is_done=False)
    panel = OneLayer(token, entering, branches, framed=(0, head))
    about_attention = safe.fill(
        "In a layer, each part reads a copy of the numbers of {token}, and <i>adds</i> its answer "
        "to them. Attention has {heads} <i>heads</i>, and each chooses for itself where to look.",
        token=safe.word(token),
        heads=len(branches[0].heads),
    )
    about_mlp = safe.fill(
        "The heads' answers have been added. Next comes the MLP, which sees no other token: it "
        "works on what {token} now holds.",
        token=safe.word(token),
    )
    label = f"Layer {parts[0].layer}"
    return [
        Frame([panel], about_attention, label=label),
        Frame([replace(panel, framed=(len(parts) - 1, 0))], about_mlp, label=f"{label} again"),
    ]


def draw_branch(followed: Followed, part: Sublayer, neurons: Neurons) -> Branch:
    guess = guess_from(followed, part, is_done=True)
    if part.weights is None:
        to_mlp = {"step": followed.frame_of(part.layer, Zoom.MLP)}
        return Branch(part.kind, guess, activations=neurons.activations, opens=[to_mlp])
    keys = followed.keys_of(part)
    heads = [(keys[row.argmax()], float(row.max())) for row in part.weights[:, followed.token]]
    if part.kind == "cross":
        return Branch(part.kind, guess, heads=heads)
    to_head = followed.frame_of(part.layer, Zoom.HEAD)
    opens = [{"step": to_head, "head": head} for head in range(len(heads))]
    return Branch(part.kind, guess, heads=heads, opens=opens)


def guess_from(followed: Followed, part: Sublayer, *, is_done: bool) -> Guess:
    stream = part.after if is_done else part.before
    token, share = best_guesses(followed.model, followed.trace, stream)[followed.token]
    return safe.visible(token), share
