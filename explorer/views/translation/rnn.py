"""Why recurrence was given up: its steps come one after another, and its gradient fades."""

from collections.abc import Sequence
from functools import partial

from explorer.figures import notation, safe
from explorer.figures.chart import Chart
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Box, Diagram, Wire
from explorer.views.common.passages import choose_text, read_passage
from explorer.views.page import Page
from explorer.views.translation.analysis.gradients import Gradients, gradient_by_distance
from explorer.views.translation.experiments import SENTENCE
from explorer.views.translation.translators import TRANSFORMER, translate

LONGEST = 8  # Tokens in the diagrams.
FURTHEST = 60  # The distance at which the chart ends.
FAR = 50  # The distance that the sentence speaks of.
WIDTH = 24  # Of the diagrams, and of the chart.
ABOUT_NETWORKS = (
    "The three networks are untrained, as at the start of training, on random inputs. A GRU is an "
    "RNN with gates. The higher their bias, the more of its state it keeps at each step."
)


def rnn(page: Page) -> Figure:
    text = choose_text(page, SENTENCE)
    keep_bias = page.float_slider("keep", "GRU's gate bias", 0, least=0, most=5, step=0.5, width=18)
    ids = read_passage(page, page.model(TRANSFORMER), text, limit=LONGEST).ids

    _start, *source = translate(page, TRANSFORMER, ids).maps["encoder"].key_tokens
    measure = partial(gradient_by_distance, FURTHEST + 1, keep_bias=keep_bias)
    gradients = page.compute(("gradients", keep_bias), measure)

    tokens = safe.visible_all(source)
    page.step(len(tokens))
    chart = page.compute(("gradient chart", keep_bias), partial(gradient_chart, gradients))
    notice = describe(gradients, steps=len(tokens))
    frames = [
        Frame(
            [[rnn_diagram(tokens, step), attention_diagram(tokens, step)], chart],
            notice=notice,
            label=f"Step {step + 1}",
        )
        for step in range(len(tokens))
    ]
    return Figure(
        frames,
        pace=700,
        notes=[ABOUT_NETWORKS],
        maths=[formula(gradients)],
        code=[gradient_by_distance],
    )


def rnn_diagram(tokens: Sequence[str], step: int) -> Diagram:
    """Each state reads its own token, and the state before it."""
    places = range(len(tokens))
    states = [state_box(x, works_at=x, now=step) for x in places]
    from_tokens = [Wire([(x, 1.3), (x, 0)], lit=x == step) for x in places]
    from_states = [Wire([(x - 1, 0), (x, 0)], lit=x == step) for x in places[1:]]
    title = f"RNN: step {step + 1} of {len(tokens)}"
    return over_tokens(tokens, states, from_tokens + from_states, title)


def attention_diagram(tokens: Sequence[str], step: int) -> Diagram:
    """Each state reads every token, and waits for no other."""
    places = range(len(tokens))
    states = [state_box(x, works_at=0, now=step) for x in places]
    wires = [
        Wire([(token, 1.3), (state, 0.25)], lit=step == 0, head=False)
        for token in places
        for state in places
    ]
    title = "Attention: all in step 1" if step == 0 else "Attention: finished"
    return over_tokens(tokens, states, wires, title)


def state_box(x: int, works_at: int, now: int) -> Box:
    mark = "✓" if works_at < now else ""
    return Box(x, 0, mark, w=0.55, lit=works_at == now, tip=f"step {works_at + 1}")


def over_tokens(tokens: Sequence[str], states: list[Box], wires: list[Wire], title: str) -> Diagram:
    words = [Box(x, 1.6, token, colour="text", plain=True) for x, token in enumerate(tokens)]
    return Diagram(states + words, wires, columns=len(tokens), rows=2.5, title=title, width=WIDTH)


def gradient_chart(gradients: Gradients) -> Chart:
    from explorer.figures.charts.lines import curves

    rows = [
        (network, distance, float(size))
        for network, sizes in gradients.sizes.items()
        for distance, size in enumerate(sizes, start=1)
    ]
    chart = curves(rows, "distance back, in tokens", "size of the gradient", log_y=True)
    return Chart.of(chart, "Gradient size against distance", width=WIDTH)


def describe(gradients: Gradients, steps: int) -> str:
    left = {network: factor(gradients.share_left(network, FAR)) for network in gradients.sizes}
    order = f"An RNN needs {steps} steps, one after another; attention needs one."
    if steps == 1:
        order = "One token is one step for both. With more tokens, only the RNN needs more steps."
    return (
        f"{order} Training learns from the gradient, and going from 1 token back to {FAR} "
        f"multiplies that by {left['Plain RNN']} in a plain RNN, by {left['GRU']} in a GRU, and "
        f"by {left['Attention']} with attention."
    )


def factor(share: float) -> str:
    """To one figure, and kept on one line."""
    return notation.scientific(f"{share:.1g}").replace(" ", "\N{NO-BREAK SPACE}")


def formula(gradients: Gradients) -> Latex:
    each_step = gradients.share_left("Plain RNN", FAR) ** (1 / (FAR - 1))
    return Latex(
        r"\frac{\partial h_t}{\partial h_{t-n}} = "
        r"\prod_{i=0}^{n-1} \frac{\partial h_{t-i}}{\partial h_{t-i-1}} "
        rf"\approx {each_step:.2f}^{{\,n}} \text{{ in this RNN}}"
    )
