"""The whole model at once, and one token's way through it: a frame for each part."""

from dataclasses import replace

from explorer.figures import safe
from explorer.figures.figure import Frame, Latex
from explorer.figures.panels import Bars, Table
from explorer.figures.safe import Html
from explorer.views.common.formulas import Maths
from explorer.views.transformer.analysis.journey import (
    ComparedGuesses,
    Journey,
    Sublayer,
    best_guesses,
    compare_guesses,
)
from explorer.views.transformer.followed import Followed, Zoom
from explorer.views.transformer.gains import describe_change, describe_taking
from explorer.views.transformer.panels.model_parts import ModelColumn, Settings, WholeModel

OPENED_BY = {"attention": Zoom.HEAD, "cross": Zoom.LAYER, "mlp": Zoom.MLP}
NAMES = {"attention": "attention", "cross": "attention to the English", "mlp": "MLP"}
FUNCTIONS = {"attention": "Attention", "cross": "CrossAttention", "mlp": "MLP"}
NUMBERS_SHOWN = 7
ASIDE = 13  # The width of the panel beside the model.
ABOUT_ADDED_POSITIONS = (
    "Numbers that stand for position {place} are added, so {token} gains its place in the "
    "sentence. The sum sets off along its line, which is called the <i>residual stream</i>."
)
ABOUT_OTHER_POSITIONS = {
    "rotary": "This model adds nothing for position {place}: each head will turn the query and "
    "key of {token} by an angle instead. Its numbers set off along the <i>residual stream</i>.",
    "none": "This model is told no positions, so it adds nothing for position {place}. The "
    "numbers of {token} set off along its line, which is called the <i>residual stream</i>.",
}


def model_frames(followed: Followed, journey: Journey, framed: int | None) -> list[Frame]:
    """`framed` is the layer that is enlarged, if one is."""
    is_cut = not all(part.has_residual for part in journey.parts)
    frames = [
        *input_frames(followed, journey),
        *(part_frame(followed, part) for part in journey.parts),
        last_frame(followed, journey, is_cut=is_cut),
    ]
    model = draw_model(followed, journey)
    return [
        replace(frame, columns=[replace(model, reached=at, framed=framed), *frame.columns])
        for at, frame in enumerate(frames)
    ]


def draw_model(followed: Followed, journey: Journey) -> WholeModel:
    def opening(layer: int, zoom: Zoom) -> Settings:
        return {"zoom": "in", "layer": layer, "step": followed.frame_of(layer, zoom)}

    parts = [
        ModelColumn(
            part.kind,
            part.layer,
            part.shares,
            is_cut=not part.has_residual,
            opens=opening(part.layer, OPENED_BY[part.kind]),
        )
        for part in journey.parts
    ]
    guesses = best_guesses(followed.model, followed.trace, journey.streams[-1])
    return WholeModel(
        followed.tokens,
        followed.english,
        columns=[ModelColumn("embedding"), ModelColumn("position"), *parts, ModelColumn("guess")],
        guesses=[(safe.visible(token), share) for token, share in guesses],
        chosen=followed.token,
        layer_opens=[opening(layer, Zoom.LAYER) for layer in range(journey.parts[-1].layer + 1)],
        width=52,
    )


def input_frames(followed: Followed, journey: Journey) -> list[Frame]:
    word = journey.words[followed.token]
    position = journey.positions[followed.token]
    token = followed.tokens[followed.token]

    def numbers(**vectors: list[float]) -> Table:
        shown = [*zip(*vectors.values(), strict=True)][:NUMBERS_SHOWN]
        rows = [[safe.number(each, 2) for each in row] for row in shown]
        title = f"“{token}”: {len(word)} numbers"
        return Table(list(vectors), [*rows, ["⋮"] * len(vectors)], title=title, width=ASIDE)

    about_word = safe.fill(
        "This is the whole model, with a line for each token. First, a table gives {token} its "
        "<i>embedding</i>: {size} learned numbers, the same in every sentence. It knows nothing "
        "yet of the other tokens.",
        token=safe.word(token),
        size=len(word),
    )
    about_position = safe.fill(
        ABOUT_OTHER_POSITIONS.get(followed.positions, ABOUT_ADDED_POSITIONS),
        place=followed.token,
        token=safe.word(token),
    )
    both = numbers(token=word.tolist(), place=position.tolist(), sum=(word + position).tolist())
    return [
        Frame([numbers(embedding=word.tolist())], about_word, label="The embedding"),
        Frame([both], about_position, label="The position"),
    ]


def answer_of(followed: Followed) -> int:
    """The unchanged model's final guess, which the bars always show."""
    return int(followed.model.log_probabilities(followed.trace, followed.token).argmax())


def part_frame(followed: Followed, part: Sublayer) -> Frame:
    after, before = part.after[followed.token], part.before[followed.token]
    guesses = compare_guesses(
        followed.model, after, before, followed.before_guess, including=answer_of(followed)
    )
    return Frame(
        [guess_bars(guesses, title="If it stopped here", caption="Outlines: one step before")],
        notice=safe.sentences(describe_part(followed, part), describe_change(guesses)),
        label=f"Layer {part.layer}: {NAMES[part.kind]}",
    )


def describe_part(followed: Followed, part: Sublayer) -> Html:
    if part.kind == "mlp":
        return Html("The <i>MLP</i>, a small network, reworks each token's numbers on their own.")
    if not part.has_residual:
        opening = "The line is cut, so only what attention brings goes on:"
    elif part.kind == "cross":
        opening = "Here attention reads the English:"
    else:
        opening = "Attention lets tokens take from one another:"
    return safe.sentences(opening, describe_taking(followed, part))


def last_frame(followed: Followed, journey: Journey, *, is_cut: bool) -> Frame:
    last = journey.streams[-1][followed.token]
    usual = followed.trace.residual[-1, followed.token]
    guesses = compare_guesses(
        followed.model, last, usual, followed.before_guess, including=answer_of(followed)
    )
    is_encoder = followed.model.family == "encoder"
    title = "What belongs here?" if is_encoder else "What comes next?"
    if is_cut:
        bars = guess_bars(guesses, title=title, caption="Outlines: with no line cut")
    else:
        bars = replace(guess_bars(guesses, title=title), outlines=None)
    return Frame([bars], describe_ending(guesses, is_cut=is_cut), label="The guess")


def guess_bars(guesses: ComparedGuesses, title: str, caption: str = "") -> Bars:
    return Bars(
        list(map(safe.visible, guesses.tokens)),
        guesses.probabilities,
        outlines=guesses.others,
        most=1,
        title=title,
        caption=caption,
        width=ASIDE,
    )


def describe_ending(guesses: ComparedGuesses, *, is_cut: bool) -> Html:
    at = guesses.tokens.index(guesses.other_best)
    ending = safe.fill(
        "At the end, the numbers become a probability for every token that the model knows. It "
        "gives {token} {share}.",
        token=safe.word(safe.visible(guesses.other_best)),
        share=safe.percent(guesses.probabilities[at]),
    )
    if not is_cut:
        return safe.sentences(ending, "Every line makes a guess of its own, in the same pass.")
    return safe.sentences(ending, f"With no line cut, that is {safe.percent(guesses.others[at])}.")


def work_out(journey: Journey, open_part: Sublayer, token: int) -> Maths:
    updates = []
    for part in journey.parts_of(open_part.layer):
        kept = "x + " if part.has_residual else ""
        updates.append(rf"x \leftarrow {kept}\text{{{FUNCTIONS[part.kind]}}}(\text{{Norm}}(x))")

    first_number = f"{open_part.after[token, 0]:.3f}"
    if open_part.has_residual:
        before, output = open_part.before[token, 0], open_part.output[token, 0]
        first_number = f"{before:.3f} + ({output:.3f}) = {first_number}"
    place = f"layer {open_part.layer}'s {NAMES[open_part.kind]}"
    return [
        Latex(r" \qquad ".join(updates)),
        Latex(rf"\text{{The first number, after {place}: }} {first_number}"),
    ]
