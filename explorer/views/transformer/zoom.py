"""From the whole model down to one number: a layer, a head, a weight; then the MLP and a neuron."""

from dataclasses import replace

from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.safe import Sentence
from explorer.models.block import transformer_block
from explorer.models.multi_head import multi_head_attention
from explorer.views.page import Page
from explorer.views.transformer import zoom_head, zoom_mlp
from explorer.views.transformer.analysis.journey import Journey, Part, best_guesses, follow_tokens
from explorer.views.transformer.analysis.neurons import Neurons, open_mlp
from explorer.views.transformer.followed import (
    Followed,
    Zoom,
    choose_model_and_text,
    draw_model,
    read_text,
)
from explorer.views.transformer.panels.model_parts import Branch, Guess, OneLayer


def zoom(page: Page) -> Figure:
    picked, text = choose_model_and_text(page)
    config = picked.config
    with page.popover():
        last = config["layers"] - 1
        layer = page.slider("layer", "Layer", last, least=0, most=last)
        head = page.slider("head", "Head", 2, least=0, most=config["heads"] - 1)
    rank = page.index("rank", "The neuron, counted from the strongest", count=config["d_mlp"])
    followed = read_text(page, picked, text)
    step = page.step(followed.frame_of(Zoom.NEURON) + 1)

    journey = follow_tokens(followed.model, followed.ids)
    mlp = journey.parts_of(layer)[-1]
    neurons = open_mlp(followed.model, mlp, followed.token)
    neuron = neurons.strongest_first[rank]

    to_attention, to_mlp = layer_frames(followed, journey.parts_of(layer), neurons, head)
    frames = [
        model_frame(followed, journey, layer),
        to_attention,
        *zoom_head.head_frames(followed, layer, head),
        zoom_head.weight_frame(followed, layer, head),
        to_mlp,
        zoom_mlp.mlp_frame(followed, mlp, neurons, neuron),
        zoom_mlp.neuron_frame(neurons, neuron),
    ]
    advice = safe.in_app("Click a box, a head or a neuron to open it.")
    notes: list[Sentence] = [safe.sentences(f"This is {picked.name}.", advice)]
    if page.is_given("residual"):
        notes.append("In this view, every residual connection is on.")
    if step < followed.frame_of(Zoom.MLP):
        maths = zoom_head.work_out(followed, layer, head)
    else:
        maths = zoom_mlp.work_out(neurons, neuron)
    return Figure(
        frames,
        pace=3000,
        notes=notes,
        maths=maths,
        code=[transformer_block, multi_head_attention, open_mlp],
    )


def model_frame(followed: Followed, journey: Journey, layer: int) -> Frame:
    notice = safe.fill(
        "This is the whole {whole}: a line for each token, through {layers} that are built "
        "alike. Only attention crosses between lines. {advice}",
        whole="of the half that writes the French" if followed.english else "model",
        layers=safe.count(followed.layers, "layer"),
        advice=safe.on_screen(f"Step forward to enlarge layer {layer}."),
    )
    model = replace(draw_model(followed, journey), framed=layer)
    return Frame([model], notice, label="The whole model")


def layer_frames(followed: Followed, parts: list[Part], neurons: Neurons, head: int) -> list[Frame]:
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


def draw_branch(followed: Followed, part: Part, neurons: Neurons) -> Branch:
    guess = guess_from(followed, part, is_done=True)
    if part.weights is None:
        to_mlp = {"step": followed.frame_of(Zoom.MLP)}
        return Branch(part.kind, guess, activations=neurons.activations, opens=[to_mlp])
    keys = followed.keys_of(part)
    heads = [(keys[row.argmax()], float(row.max())) for row in part.weights[:, followed.token]]
    if part.kind == "cross":
        return Branch(part.kind, guess, heads=heads)
    opens = [{"step": Zoom.HEAD, "head": head} for head in range(len(heads))]
    return Branch(part.kind, guess, heads=heads, opens=opens)


def guess_from(followed: Followed, part: Part, *, is_done: bool) -> Guess:
    stream = part.after if is_done else part.before
    token, share = best_guesses(followed.model, stream)[followed.token]
    return safe.visible(token), share
