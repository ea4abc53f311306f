"""The twelve ways to build the recurrent cell, with their sizes and recorded times."""

from dataclasses import dataclass

from explorer import bundled
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Function, Latex, ran_earlier
from explorer.figures.panels import Click, Diagram, Table
from explorer.models.long import gates, network
from explorer.views.long_context.diagrams import cell_diagram, stack_diagram
from explorer.views.page import Page

GATE_NAMES = {"fixed": "fixed", "lstm": "LSTM"}
GATE_BOXES = {"skip": "gate", "single": "MLP, gate", "dual": "two gates"}
GATED_PARTS = {
    "skip": "projection",
    "single": "MLP, ending in tanh",
    "dual": "projection, then MLP",
}
GATE_FORMULAS = Latex(
    r"\text{fixed: } c' = g \odot c + (1 - g) \odot z \qquad "
    r"\text{LSTM: } c' = \sigma(W_f h + b_f + 1) \odot c + \sigma(W_i h + b_i - 1) \odot z"
)
ABOUT_THE_NEWS = (
    "Here c is the state, h is what the gate is given, and z is a linear map of h. In the single "
    "update, z also goes through a tanh."
)
TIMING_NOISE = 0.05  # Two times that differ by a smaller share than this are called the same.


@dataclass(frozen=True)
class Variant:
    """A row of the recorded study."""

    feedback: bool
    gate: str
    update: str
    parameters: int
    milliseconds: float

    @property
    def names(self) -> list[str]:
        return ["feedback" if self.feedback else "one layer", GATE_NAMES[self.gate], self.update]


def variants(page: Page) -> Figure:
    page.credit_model("the recorded long-study")
    study = bundled.card("long-study")
    config = study.config["config"]
    every = [Variant(**row) for row in study.training["variants"]]
    page.step(len(every))

    frames = [
        Frame(
            [
                stack_diagram(config["layers"], config["special_layer"], feedback=variant.feedback),
                variant_cell(variant),
                variant_table(every, lit=row),
            ],
            notice=describe(variant, every),
            label=", ".join(variant.names),
        )
        for row, variant in enumerate(every)
    ]
    tokens = study.config["rows"] * study.config["length"]
    note = (
        f"A step is a recorded forward and backward pass over {tokens:,} tokens on one processor "
        "core, without the output layer."
    )
    timed: list[Function] = [
        gates.fixed_gate,
        gates.lstm_gate,
        gates.dual_update,
        network.long_block,
    ]
    code = [ran_earlier(function) for function in timed]
    return Figure(frames, pace=2500, notes=[note], maths=[GATE_FORMULAS, ABOUT_THE_NEWS], code=code)


def variant_cell(variant: Variant) -> Diagram:
    title = f"The cell, with a gated {GATED_PARTS[variant.update]}"
    return cell_diagram("horizontal", gate=GATE_BOXES[variant.update], title=title, width=24)


def variant_table(every: list[Variant], lit: int) -> Table:
    return Table(
        ["Stack", "Gate", "Update", "Parameters", "ms a step"],
        [[*each.names, f"{each.parameters:,}", f"{each.milliseconds:.0f}"] for each in every],
        lit=[lit],
        clicks=[Click("step")],
        width=22,
    )


def describe(variant: Variant, every: list[Variant]) -> safe.Html:
    stack = "Only one layer has the state."
    if variant.feedback:
        stack = "With feedback, every layer reads the state."
    gate = "A fixed gate keeps a constant share of it."
    if variant.gate == "lstm":
        gate = "An LSTM gate decides from the text what to keep."
    return safe.sentences(
        stack, gate, compare_size(variant, every), cost_of_feedback(variant, every)
    )


def compare_size(variant: Variant, every: list[Variant]) -> str:
    more = variant.parameters - min(each.parameters for each in every)
    if more == 0:
        return "This is the smallest."
    return f"This has {safe.count(more, 'more parameter')} than the smallest."


def cost_of_feedback(variant: Variant, every: list[Variant]) -> str:
    time_with_feedback = {
        each.feedback: each.milliseconds
        for each in every
        if (each.gate, each.update) == (variant.gate, variant.update)
    }
    ratio = time_with_feedback[True] / time_with_feedback[False]
    if abs(ratio - 1) < TIMING_NOISE:
        return "Feedback makes it take about as long."
    return f"Feedback takes {ratio:.1f} times as long."
