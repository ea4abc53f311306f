"""A diagram of a transformer, which follows one token with its real vectors."""

from explorer import bundled
from explorer.analysis.journey import FinalGuesses, Journey, final_guesses, follow_token
from explorer.attention.trace import Trace
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Bars, Click, Panel, Strips, Text
from explorer.figures.safe import Html
from explorer.models import probes
from explorer.models.block import Block
from explorer.models.changes import Changes
from explorer.models.transformer import Transformer
from explorer.views.common.formulas import Maths
from explorer.views.common.model_picker import PLACES_IN_A_MODEL, tell_if_model_is_unsuited
from explorer.views.common.passages import choose_text, read_passage
from explorer.views.page import Page
from explorer.views.transformer.experiments import SENTENCES
from explorer.views.transformer.layer_diagram import draw_layer, light_up
from explorer.views.transformer.stops import Stop, list_stops

KINDS = {
    "decoder": "Decoder: continue",
    "encoder": "Encoder: fill a blank",
    "translator": "Both: translate",
}
FUNCTIONS = {"attention": "Attention", "cross": "CrossAttention", "mlp": "MLP"}
LONGEST = 20  # Tokens.
FIRST_ATTENTION = 3  # The stop at which the view opens.


def inside(page: Page) -> Figure:
    name = choose_kind(page)
    model = page.model(name)
    text = choose_text(page, SENTENCES[model.family])
    layers = bundled.card(name).config["layers"]
    layer, cut_layer = choose_layer_and_cut(page, layers)
    ids = read_passage(page, model, text, limit=LONGEST).ids
    trace = model.trace_ids(ids)
    asking = probes.asking_position(model, trace)
    token = page.index("token", "The chosen token", count=len(trace.tokens), default=asking)

    journey = follow_token(model, ids, token, Changes(residual_off=cut_layer))
    guesses = final_guesses(model, journey.layers[-1]["mlp"].after, trace.residual[-1, token])

    stops = list_stops(journey, layer, is_causal=model.family != "encoder")
    page.step(len(stops), default=FIRST_ATTENTION)
    diagram = draw_layer(stops, layer, layers)
    is_cut = cut_layer is not None
    bars = final_bars(guesses, model.family, is_cut=is_cut)
    frames = [
        Frame(
            [light_up(diagram, at), token_panels(trace, stop, token), bars],
            notice=safe.sentences(stop.about, describe_ending(guesses, is_cut=is_cut)),
            label=stop.name,
        )
        for at, stop in enumerate(stops)
    ]
    return Figure(
        frames,
        notes=notes(name, model.family, layer, cut_layer),
        maths=work_out(journey, layer),
        code=[Block.forward, Transformer.forward],
    )


def choose_kind(page: Page) -> str:
    """A typed sentence stays. Until one is typed, each kind has its own example."""
    options = {name: KINDS[family] for name, family in bundled.transformers().items()}
    name = page.buttons("model", "Kind", options, resets=PLACES_IN_A_MODEL)
    tell_if_model_is_unsuited(page, shown=name)
    return name


def choose_layer_and_cut(page: Page, layers: int) -> tuple[int, int | None]:
    """The layer to draw, and the layer whose residual connection is off, if any is."""
    options = {"on": "All on"} | {str(each): f"Off in layer {each}" for each in range(layers)}
    with page.popover():
        layer = page.slider("layer", "Layer", 0, least=0, most=layers - 1)
        residual = page.menu("residual", "Residual connection around attention", options)
    return layer, None if residual == "on" else int(residual)


def token_panels(trace: Trace, stop: Stop, token: int) -> list[Panel]:
    """The text, under the English if it is a translation, and the chosen token's vectors."""
    tokens = safe.visible_all(trace.tokens)
    text = Text(
        tokens,
        values=stop.own_weights,
        quantity="mean weight",
        limit=0.5,
        chosen=token,
        title="Click a token to follow it",
        clicks=[Click("token")],
        width=24,
    )
    vectors = Strips(
        stop.strips,
        shared=stop.role not in ("norm", "part"),
        title=f"{tokens[token]}: {trace.residual.shape[-1]} numbers in each vector",
        height=2,
    )
    if "cross" not in trace.maps:
        return [text, vectors]
    english = Text(
        safe.visible_all(trace.maps["cross"].key_tokens),
        values=stop.source_weights,
        quantity="mean weight",
        limit=0.5,
        title="The encoder has read",
        width=24,
    )
    return [english, text, vectors]


def final_bars(guesses: FinalGuesses, family: str, *, is_cut: bool) -> Bars:
    return Bars(
        safe.visible_all(guesses.tokens),
        guesses.probabilities,
        outlines=guesses.unchanged if is_cut else None,
        title="What belongs here?" if family == "encoder" else "What comes next?",
        caption="Outlines: with the residual on" if is_cut else "",
        most=0.5,
        width=12,
    )


def describe_ending(guesses: FinalGuesses, *, is_cut: bool) -> Html:
    ending = safe.fill(
        "The model finally gives {token} {share}.",
        token=safe.word(safe.visible(guesses.tokens[0])),
        share=safe.percent(guesses.probabilities[0], digits=1),
    )
    if not is_cut:
        return ending
    usual = safe.percent(guesses.unchanged[0], digits=1)
    return safe.sentences(ending, f"With every residual on, that is {usual}.")


def notes(name: str, family: str, layer: int, cut_layer: int | None) -> list[str]:
    said = []
    if cut_layer not in (None, layer):
        said.append(f"The residual is off in layer {cut_layer}, and this diagram is layer {layer}.")
    if cut_layer is not None and family == "translator":
        said.append("The French is what the model wrote with every residual on.")
    said.append(
        f"This is {name}, as the diagram follows the bundled models only. Open models are in the "
        "last three tabs."
    )
    return said


def work_out(journey: Journey, layer: int) -> Maths:
    parts = journey.layers[layer]
    updates = []
    for kind, part in parts.items():
        kept = "x + " if part.has_residual else ""
        updates.append(rf"x \leftarrow {kept}\text{{{FUNCTIONS[kind]}}}(\text{{Norm}}(x))")

    attention = parts["attention"]
    first_number = f"{attention.after[0]:.3f}"
    if attention.has_residual:
        first_number = f"{attention.before[0]:.3f} + ({attention.output[0]:.3f}) = {first_number}"
    return [
        Latex(r" \qquad ".join(updates)),
        Latex(rf"\text{{The first number, in layer {layer}: }} {first_number}"),
    ]
