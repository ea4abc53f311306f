"""From a plain average to several heads, one idea in each frame."""

from dataclasses import dataclass

from torch import Tensor

from explorer import bundled
from explorer.analysis.ladder import Ladder, build_ladder, mean_peak
from explorer.attention.dot_product import Steps, attend
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Axis, Click, Heat, Panel, Strip, Strips
from explorer.figures.safe import Html
from explorer.views.common.model_picker import tell_if_model_is_unsuited
from explorer.views.common.passages import choose_text, read_passage
from explorer.views.page import Page
from explorer.views.params import ChoiceParam

ENCODER = "tiny-bert"
LONGEST = 12  # Tokens.
SATURATED = 0.85  # A softmax is called so when its largest weights average this much.


@dataclass(frozen=True)
class Focus:
    """The token and the head that the frames follow."""

    tokens: list[str]
    token: int
    head: int

    @property
    def word(self) -> Html:
        return safe.word(self.tokens[self.token])


def ladder(page: Page) -> Figure:
    page.read(ChoiceParam("model", "Model", ENCODER, {ENCODER: ENCODER}))
    tell_if_model_is_unsuited(page, shown=ENCODER)
    model = page.model(ENCODER)
    config = bundled.card(ENCODER).config
    text = choose_text(page, "The cat sat on the mat and slept.")
    layer = page.number("layer", "Layer", 1, least=0, most=config["layers"] - 1)
    head = page.number("head", "Head", 0, least=0, most=config["heads"] - 1)
    ids = read_passage(page, model, text, limit=LONGEST).ids
    token = page.index("token", "The chosen token", count=len(ids), default=3)

    result = build_ladder(model, ids, layer)

    focus = Focus(safe.visible_all(model.labels(ids)), token, head)
    frames = [
        mean_frame(result, focus),
        similarity_frame(result, focus),
        unscaled_frame(result, focus),
        scaled_frame(result, focus),
        heads_frame(result, focus),
    ]
    page.step(len(frames))
    return Figure(frames, pace=4000, maths=[formula(result)], code=[build_ladder, attend])


def mean_frame(result: Ladder, focus: Focus) -> Frame:
    notice = safe.fill(
        "The simplest way to use context: average all {count} vectors. But now every token has "
        "the same output, and {word} has lost itself.",
        count=len(focus.tokens),
        word=focus.word,
    )
    return Frame(plain_panels(result, result.mean, focus), notice, label="1. The mean")


def similarity_frame(result: Ladder, focus: Focus) -> Frame:
    notice = safe.fill(
        "Weigh each vector by a softmax of its cosine with the asker. Outputs now differ, but "
        "{word} is most like itself ({share}), and can only find more of the same.",
        word=focus.word,
        share=safe.percent(result.similarity.weights[focus.token, focus.token].item()),
    )
    panels = plain_panels(result, result.similarity, focus)
    return Frame(panels, notice, label="2. Weigh by similarity")


def unscaled_frame(result: Ladder, focus: Focus) -> Frame:
    weights = result.unscaled.weights[focus.head]
    peak = mean_peak(weights)
    spread = "the softmax saturates: a row's" if peak >= SATURATED else "a row's"
    notice = safe.fill(
        "Learned matrices make a query, a key and a value of each vector, so {word} can look for "
        "something unlike itself{found}. Unscaled, {spread} largest weight averages {peak}.",
        word=focus.word,
        found=describe_favourite(focus, favourite=int(weights[focus.token].argmax())),
        spread=spread,
        peak=safe.percent(peak),
    )
    panels = head_panels(result, result.unscaled, focus)
    return Frame(panels, notice, label="3. Queries, keys, values")


def describe_favourite(focus: Focus, favourite: int) -> Html:
    """The end of a sentence that says that the token can look for something unlike itself."""
    word = safe.word(focus.tokens[favourite])
    if favourite == focus.token:
        return Html(", though in this head it looks most at itself")
    if focus.tokens[favourite] == focus.tokens[focus.token]:
        return safe.fill(", though in this head it looks most at another {}", word)
    if favourite == 0:
        return safe.fill(": here {}, a “sink” for weight that the head has no use for", word)
    return safe.fill(": here {}", word)


def scaled_frame(result: Ladder, focus: Focus) -> Frame:
    panels = head_panels(result, result.scaled, focus)
    return Frame(panels, describe_scaling(result, focus.head), label="4. Scale")


def describe_scaling(result: Ladder, head: int) -> Html:
    before = mean_peak(result.unscaled.weights[head])
    peaks = [mean_peak(weights) for weights in result.scaled.weights]
    after = peaks[head]
    change = (
        f"Dividing the scores by √{result.queries.shape[-1]} takes the mean largest weight from "
        f"{safe.percent(before)} to {safe.percent(after)}."
    )
    purpose = "Scaling guards against a saturated softmax, which passes back almost no gradient."
    if before < SATURATED:
        return safe.sentences(change, purpose, "This head was not saturated even without it.")
    if after < SATURATED:
        return safe.sentences(change, purpose, "Here it undoes the saturation.")
    outcome = "This head's scores are so large that it stays nearly saturated"
    if min(peaks) < SATURATED:
        outcome += f"; head {peaks.index(min(peaks))} falls to {safe.percent(min(peaks))}"
    return safe.sentences(change, purpose, f"{outcome}.")


def heads_frame(result: Ladder, focus: Focus) -> Frame:
    heads, _, d_head = result.queries.shape
    maps = [
        weight_heat(weights, focus, title=f"Head {head}", width=12)
        for head, weights in enumerate(result.scaled.weights)
    ]
    strips = [
        Strip(f"{heads} outputs, end to end", result.joined[focus.token].numpy(), colour="value"),
        Strip("× the output matrix", result.projected[focus.token].numpy(), colour="accent"),
    ]
    notice = safe.fill(
        "{heads} heads do this side by side, each with its own matrices. For {word}, their outputs "
        "of {d_head} numbers are concatenated and projected to {d_model}.",
        heads=heads,
        word=focus.word,
        d_head=d_head,
        d_model=result.projected.shape[-1],
    )
    banner = Strips(strips, shared=False, height=4)
    return Frame(maps, notice, label="5. Several heads", banner=banner)


def plain_panels(result: Ladder, steps: Steps, focus: Focus) -> list[Panel]:
    """For a way of mixing that has no queries and no heads."""
    strips = [
        Strip("its input", result.inputs[focus.token].numpy()),
        Strip("its output", steps.output[focus.token].numpy(), colour="value"),
    ]
    return [weight_heat(steps.weights, focus, limit=0.3), token_strips(strips, focus)]


def head_panels(result: Ladder, steps: Steps, focus: Focus) -> list[Panel]:
    strips = [
        Strip("its input", result.inputs[focus.token].numpy()),
        Strip("its query", result.queries[focus.head, focus.token].numpy(), colour="query"),
        Strip("its output", steps.output[focus.head, focus.token].numpy(), colour="value"),
    ]
    return [weight_heat(steps.weights[focus.head], focus), token_strips(strips, focus)]


def weight_heat(
    weights: Tensor, focus: Focus, *, limit: float = 1, title: str = "", width: float = 30
) -> Heat:
    return Heat(
        weights.numpy(),
        rows=Axis(focus.tokens, "query", colour="query", chosen=focus.token),
        columns=Axis(focus.tokens, "key", colour="key"),
        limit=limit,
        title=title,
        clicks=[Click("token")],
        width=width,
    )


def token_strips(strips: list[Strip], focus: Focus) -> Strips:
    return Strips(strips, shared=False, title=focus.tokens[focus.token], width=24)


def formula(result: Ladder) -> Latex:
    d_head = result.queries.shape[-1]
    rungs = [
        r"\tfrac1n \sum_j x_j",
        r"\sum_j \text{softmax}_j(\cos(x_i, x_j))\, x_j",
        rf"\text{{softmax}}\!\left(\frac{{QK^\top}}{{\sqrt{{{d_head}}}}}\right) V",
        r"[\text{head}_0, \dots]\, W_O",
    ]
    return Latex(r" \;\to\; ".join(rungs))
