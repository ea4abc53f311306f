"""The MLP, opened: its neurons, and the sum behind one of them."""

from explorer.figures import safe
from explorer.figures.figure import Frame, Latex
from explorer.views.common.formulas import Maths
from explorer.views.transformer.analysis.journey import Sublayer, compare_guesses
from explorer.views.transformer.analysis.neurons import Neurons
from explorer.views.transformer.followed import Followed, Zoom
from explorer.views.transformer.gains import describe_change
from explorer.views.transformer.panels.model_parts import Factor, Mlp, Products


def mlp_frame(followed: Followed, part: Sublayer, neurons: Neurons, neuron: int) -> Frame:
    token = followed.token
    guesses = compare_guesses(
        followed.model, part.after[token], part.before[token], followed.before_guess
    )
    panel = Mlp(
        neurons.inputs,
        neurons.activations,
        part.output[token],
        order=neurons.strongest_first,
        chosen=neuron,
        next_step=followed.frame_of(part.layer, Zoom.NEURON),
    )
    opening = safe.fill(
        "Each <i>neuron</i> tests the numbers of {token} for a pattern of its own. Here {firing} "
        "of {total} fire, and each writes its own numbers into the output.",
        token=safe.word(followed.tokens[token]),
        firing=neurons.firing,
        total=len(neurons.activations),
    )
    notice = safe.sentences(opening, describe_change(guesses))
    return Frame([panel], notice, label=f"Layer {part.layer}: the MLP")


def neuron_frame(neurons: Neurons, neuron: int) -> Frame:
    bias = neurons.biases[neuron]
    total = neurons.sums[neuron]
    activation = safe.number(neurons.activations[neuron], 2)
    panel = Products(
        Factor("the token", "query", neurons.inputs),
        Factor(f"neuron {neuron}", "3", neurons.weights[neuron]),
        steps=[
            ("The sum", safe.number(total - bias, 2)),
            (f"Add the neuron's bias, {safe.number(bias, 2)}", safe.number(total, 2)),
            ("GELU: below zero, almost nothing passes", activation),
        ],
    )
    verdict = "is above zero, so it fires" if total > 0 else "is not above zero, so it stays quiet"
    notice = (
        f"A neuron multiplies the token's {len(neurons.inputs)} numbers with learned weights of "
        f"its own, and adds them up. With its bias, this one's sum {verdict}: {activation}."
    )
    return Frame([panel], notice, label="One neuron")


def work_out(neurons: Neurons, neuron: int) -> Maths:
    bias = neurons.biases[neuron]
    product = neurons.sums[neuron] - bias
    return [
        Latex(r"\text{MLP}(x) = \text{GELU}(x W_1 + b_1)\, W_2 + b_2"),
        Latex(
            rf"\text{{Neuron {neuron}: }} \text{{GELU}}({product:.3f} + ({bias:.3f})) "
            f"= {neurons.activations[neuron]:.3f}"
        ),
    ]
