"""The whole model at once, and one token's way through it: a frame for each part."""

from dataclasses import replace

from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Bars, Table
from explorer.figures.safe import Html, Sentence
from explorer.models.block import transformer_block
from explorer.models.changes import Changes
from explorer.models.transformer import transformer
from explorer.views.common.formulas import Maths
from explorer.views.page import Page
from explorer.views.transformer.analysis.journey import (
    Guesses,
    Journey,
    Part,
    compare_guesses,
    follow_tokens,
    vectors_brought,
)
from explorer.views.transformer.followed import (
    Followed,
    choose_model_and_text,
    draw_model,
    read_text,
)
from explorer.views.transformer.gains import describe_change, describe_taking

NAMES = {"attention": "attention", "cross": "attention to the English", "mlp": "MLP"}
FUNCTIONS = {"attention": "Attention", "cross": "CrossAttention", "mlp": "MLP"}
FIRST_PART = 2  # Its frame, after the embedding and the position.
NUMBERS_SHOWN = 7
ASIDE = 13  # The width of the panel beside the model.
HOW_TO_READ = safe.sentences(
    safe.in_app("Click a token to follow it, or a box to open it."),
    "A wire is as thick as that token's share of what all the heads bring. Only the last layer "
    "was trained to be read as a guess, so earlier guesses are a rough view.",
)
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


def inside(page: Page) -> Figure:
    picked, text = choose_model_and_text(page)
    layers = picked.config["layers"]
    cut_layer = choose_cut(page, layers)
    layer = page.index("layer", "Layer", count=layers)
    followed = read_text(page, picked, text)

    journey = follow_tokens(followed.model, followed.ids, Changes(residual_off=cut_layer))

    frames = [
        *input_frames(followed, journey),
        *(part_frame(followed, part) for part in journey.parts),
        last_frame(followed, journey, is_cut=cut_layer is not None),
    ]
    opening = FIRST_PART + layer * len(journey.parts_of(0)) if layer else 0
    step = page.step(len(frames), default=opening)
    open_part = journey.parts[min(max(step - FIRST_PART, 0), len(journey.parts) - 1)]
    model = draw_model(followed, journey)
    return Figure(
        [
            replace(frame, columns=[replace(model, reached=at), *frame.columns])
            for at, frame in enumerate(frames)
        ],
        pace=1800,
        notes=notes(followed, is_cut=cut_layer is not None),
        maths=work_out(journey, open_part, followed.token),
        code=[transformer, transformer_block, vectors_brought],
    )


def choose_cut(page: Page, layers: int) -> int | None:
    """The layer whose residual connection is off, if any is."""
    options = {"on": "All on"} | {str(each): f"Off in layer {each}" for each in range(layers)}
    with page.popover():
        residual = page.menu("residual", "Residual connection around attention", options)
    return None if residual == "on" else int(residual)


def input_frames(followed: Followed, journey: Journey) -> list[Frame]:
    word = journey.words[followed.token]
    position = journey.positions[followed.token]
    token = followed.tokens[followed.token]

    def numbers(**vectors: list[float]) -> Table:
        columns = [[safe.number(each, 2) for each in vector] for vector in vectors.values()]
        rows = [*zip(*columns, strict=True)][:NUMBERS_SHOWN]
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


def part_frame(followed: Followed, part: Part) -> Frame:
    after, before = part.after[followed.token], part.before[followed.token]
    guesses = compare_guesses(followed.model, after, before, including=answer_of(followed))
    return Frame(
        [guess_bars(guesses, title="If it stopped here", caption="Outlines: one step before")],
        notice=safe.sentences(describe_part(followed, part), describe_change(guesses)),
        label=f"Layer {part.layer}: {NAMES[part.kind]}",
    )


def describe_part(followed: Followed, part: Part) -> Html:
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
    guesses = compare_guesses(followed.model, last, usual, including=answer_of(followed))
    is_encoder = followed.model.family == "encoder"
    title = "What belongs here?" if is_encoder else "What comes next?"
    if is_cut:
        bars = guess_bars(guesses, title=title, caption="Outlines: with no line cut")
    else:
        bars = replace(guess_bars(guesses, title=title), outlines=None)
    return Frame([bars], describe_ending(guesses, is_cut=is_cut), label="The guess")


def guess_bars(guesses: Guesses, title: str, caption: str = "") -> Bars:
    return Bars(
        safe.visible_all(guesses.tokens),
        guesses.probabilities,
        outlines=guesses.others,
        most=1,
        title=title,
        caption=caption,
        width=ASIDE,
    )


def describe_ending(guesses: Guesses, *, is_cut: bool) -> Html:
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


def notes(followed: Followed, *, is_cut: bool) -> list[Sentence]:
    said: list[Sentence] = [safe.sentences(f"This is {followed.name}.", HOW_TO_READ)]
    if followed.english:
        said.append(
            "The lines are the French. A second stack, the encoder, has already read the English."
        )
    if followed.english and is_cut:
        said.append("The French is what the model wrote with every residual on.")
    return said


def work_out(journey: Journey, open_part: Part, token: int) -> Maths:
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
