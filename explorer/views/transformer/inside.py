"""One token's way through the whole model. Zooming in enlarges one layer of that way."""

from dataclasses import replace

from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.safe import Sentence
from explorer.models.block import transformer_block
from explorer.models.changes import Changes
from explorer.models.multi_head import multi_head_attention
from explorer.models.transformer import transformer
from explorer.views.common.formulas import Maths
from explorer.views.common.model_picker import PickedModel
from explorer.views.page import Page
from explorer.views.transformer.analysis.journey import Journey, follow_tokens, vectors_brought
from explorer.views.transformer.analysis.neurons import open_mlp
from explorer.views.transformer.followed import Followed, choose_model_and_text, read_text
from explorer.views.transformer.whole_model import model_frames, work_out
from explorer.views.transformer.zoom import enlarge

HOW_TO_READ = (
    "A wire is as thick as that token's share of what all the heads bring. Only the last layer "
    "was trained to be read as a guess, so earlier guesses are a rough view."
)


def inside(page: Page) -> Figure:
    picked, text = choose_model_and_text(page)
    if page.buttons("zoom", "Zoom", {"out": "Out", "in": "In"}, resets=["step"]) == "in":
        return with_a_layer_enlarged(page, picked, text)
    return from_afar(page, picked, text)


def from_afar(page: Page, picked: PickedModel, text: str) -> Figure:
    """Zooming out lands on the layer that was enlarged."""
    layers = picked.config["layers"]
    cut_layer = choose_cut(page, layers)
    layer = page.index("layer", "Layer", count=layers)
    followed = read_text(page, picked, text)

    journey = follow_tokens(followed.model, followed.ids, Changes(residual_off=cut_layer))

    frames = model_frames(followed, journey, framed=None)
    step = page.step(len(frames), default=followed.first_frame(layer) if layer else 0)
    notes = about_the_picture(followed, "Click a token to follow it, or a box to zoom into it.")
    if followed.english and cut_layer is not None:
        notes.append("The French is what the model wrote with every residual on.")
    return Figure(
        frames,
        pace=1800,
        notes=notes,
        maths=maths_of_frames(followed, journey)[step],
        code=[transformer, transformer_block, vectors_brought],
    )


def with_a_layer_enlarged(page: Page, picked: PickedModel, text: str) -> Figure:
    """The same frames, but those of one layer give way to pictures of what is inside it."""
    config = picked.config
    with page.popover():
        last = config["layers"] - 1
        layer = page.slider("layer", "Layer", last, least=0, most=last, resets=["step"])
        head = page.slider("head", "Head", 2, least=0, most=config["heads"] - 1)
    rank = page.index("rank", "The neuron, counted from the strongest", count=config["d_mlp"])
    followed = read_text(page, picked, text)

    journey = follow_tokens(followed.model, followed.ids)
    enlarged = enlarge(followed, journey.parts_of(layer), head=head, rank=rank)

    frames = model_frames(followed, journey, framed=layer)
    maths = maths_of_frames(followed, journey)
    start, stop = followed.first_frame(layer), followed.first_frame(layer + 1)
    frames[start - 1] = inviting(frames[start - 1], layer)
    frames[start:stop] = enlarged.frames
    maths[start:stop] = enlarged.maths
    step = page.step(len(frames), default=start)
    notes = about_the_picture(followed, "Click a box, a head or a neuron to open it.")
    if page.given("residual").isdigit():
        page.remark("While a layer is enlarged, every residual connection is on.")
    return Figure(
        frames,
        pace=3000,
        notes=notes,
        maths=maths[step],
        code=[transformer_block, multi_head_attention, open_mlp],
    )


def choose_cut(page: Page, layers: int) -> int | None:
    """The layer whose residual connection is off, if any is."""
    options = {"on": "All on"} | {str(each): f"Off in layer {each}" for each in range(layers)}
    with page.popover():
        residual = page.menu("residual", "Residual connection around attention", options)
    return None if residual == "on" else int(residual)


def inviting(frame: Frame, layer: int) -> Frame:
    advice = safe.on_screen(f"Step forward to enlarge layer {layer}.")
    return replace(frame, notice=safe.sentences(frame.notice, advice))


def maths_of_frames(followed: Followed, journey: Journey) -> list[Maths]:
    """The embedding and the position have the first part's, and the guess has the last's."""
    of_parts = [work_out(journey, part, followed.token) for part in journey.parts]
    return [of_parts[0], of_parts[0], *of_parts, of_parts[-1]]


def about_the_picture(followed: Followed, advice: str) -> list[Sentence]:
    said: list[Sentence] = [
        safe.sentences(f"This is {followed.name}.", safe.in_app(advice), HOW_TO_READ)
    ]
    if followed.english:
        said.append(
            "The lines are the French. A second stack, the encoder, has already read the English."
        )
    return said
