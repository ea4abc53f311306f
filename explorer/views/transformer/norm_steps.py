"""The steps of a norm as frames. Each has the same tables, so a question can name any cell."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from explorer.figures import safe
from explorer.figures.figure import Frame, Latex
from explorer.figures.notation import scientific
from explorer.figures.panels import NumberRows
from explorer.figures.safe import Html, Sentence
from explorer.models.parts import Norm
from explorer.views.common.formulas import Maths, latex_number
from explorer.views.transformer.analysis.normalising import (
    NormSteps,
    as_rms_norm,
    mean_of,
    normalise,
    spread_of,
)
from explorer.views.transformer.panels.number_lines import NumberLines

FEW = 6  # So many numbers fit side by side with four decimals. More get two.
ALIKE = 0.0005  # Scaled numbers that differ by less are called the same.


@dataclass(frozen=True)
class Worked:
    layer: NormSteps
    rms: NormSteps
    is_learned: bool  # Whether the gain and the bias are a model's.

    @classmethod
    def out(cls, x: np.ndarray, norm: Norm, *, is_learned: bool) -> "Worked":
        return cls(normalise(x, norm), normalise(x, as_rms_norm(norm)), is_learned)

    @property
    def count(self) -> int:
        return len(self.layer.x)


def write_all(numbers: Sequence[float] | np.ndarray, most_digits: int = 4) -> list[str]:
    """Numbers that are read together. They get only the decimals that they need.

    >>> write_all([1, -2.5]), write_all([1000001, 1 / 3]), write_all([2e-9, 1e-26])
    (['1.0', '−2.5'], ['1,000,001.0000', '0.3333'], ['2 × 10⁻⁹', '0'])
    """
    values = np.array(numbers, dtype=np.float64)
    largest = np.abs(values).max()
    values[np.abs(values) < largest * 1e-14] = 0  # What is left of a sum that should be 0.
    if largest >= 1e15 or 0 < largest < 0.01:
        texts = [scientific(f"{value:.4g}") for value in values]
    else:
        exact = (n for n in range(most_digits) if np.abs(values.round(n) - values).max() < 1e-9)
        digits = next(exact, most_digits)
        texts = [f"{round(value, digits) + 0:,.{digits}f}" for value in values.tolist()]
    return [text.replace("-", "−") for text in texts]


def write(number: float) -> str:
    """A model's numbers are sure to about six digits, so a large one gets fewer decimals."""
    return write_all([number], most_digits=4 if abs(number) < 100 else 2)[0]


def number_rows(title: str, rows: Mapping[str, np.ndarray], **options: Any) -> NumberRows:
    """Python writes the cells, since the browser gets only seven digits of each number."""
    values = np.stack(list(rows.values()))
    count = values.shape[1]
    return NumberRows(
        list(rows),
        values,
        headings=[str(at + 1) for at in range(count)],
        texts=[text for row in values for text in write_all(row, 4 if count <= FEW else 2)],
        title=title,
        height=len(rows) + 1.6,
        **{"width": 30, **options},
    )


def frames_of(worked: Worked) -> list[Frame]:
    layer, rms = worked.layer, worked.rms
    rows = {
        "x": layer.x,
        "centred": layer.centred,
        "scaled": layer.scaled,
        "gain": layer.norm.gain,
        "bias": layer.norm.bias,
        "output": layer.output,
    }
    layer_rows = number_rows("Layer norm", rows, ruled=[5])
    rms_rows = number_rows("RMSNorm", {"x": rms.x, "scaled": rms.scaled, "output": rms.output})
    lines = number_lines(worked)

    def frame(label: str, notice: Sentence, lit: int | None, before: str, after: str) -> Frame:
        tables = [
            replace(layer_rows, lit=[] if lit is None else [lit]),
            replace(rms_rows, lit=[1] if lit is None else []),
        ]
        shown = [lines.names.index(before), lines.names.index(after)]
        return Frame([tables, replace(lines, shown=shown)], notice, label=label)

    return [
        frame("The norm", describe_norm(worked), 5, "x", "output"),
        frame("Centre", describe_centring(worked), 1, "x", "centred"),
        frame("Scale", describe_scaling(worked), 2, "centred", "scaled"),
        frame("Gain and bias", describe_gain(worked), 5, "scaled", "output"),
        frame("RMSNorm", describe_rms(worked), None, "x", "scaled by RMSNorm"),
    ]


def number_lines(worked: Worked) -> NumberLines:
    lines = {
        "x": worked.layer.x,
        "centred": worked.layer.centred,
        "scaled": worked.layer.scaled,
        "output": worked.layer.output,
        "scaled by RMSNorm": worked.rms.scaled,
    }
    values = np.stack(list(lines.values()))
    means = np.array([mean_of(line) for line in values])
    spreads = np.array([spread_of(line) for line in values])
    notes = [
        "mean {}, spread {}".format(*write_all(pair, 2))
        for pair in zip(means, spreads, strict=True)
    ]
    return NumberLines(list(lines), values, means, spreads, notes, width=24)


def describe_norm(worked: Worked) -> Html:
    layer = worked.layer
    if worked.count == 1:
        outcome = "A single number is its own mean, so only the bias is left. Type two or more."
    elif not layer.centred.any():
        outcome = "These are all equal, so centring leaves nothing, and the output is the bias."
    else:
        spreads = spread_of(layer.x), spread_of(layer.output)
        change = safe.change(safe.number, *spreads, digits=2 if min(spreads) >= 0.01 else 5)
        outcome = f"Here their spread {change}, in three steps: centre, scale, and gain and bias."
    opening = Html("<i>Layer norm</i> brings one token's numbers to a standard size.")
    return safe.sentences(opening, outcome)


def describe_centring(worked: Worked) -> str:
    return (
        f"The mean, {write(mean_of(worked.layer.x))}, is taken away from each number, so that "
        "they lie around 0. It is the mean of this one token's numbers: no other token has any "
        "part in it."
    )


def describe_scaling(worked: Worked) -> Html:
    layer = worked.layer
    opening = safe.fill(
        "The <i>variance</i> is the mean of the centred numbers' squares: {}. Each is divided by "
        "√(variance + ε) = {}.",
        write(layer.mean_square),
        write(layer.divisor),
    )
    spread = spread_of(layer.scaled)
    if not layer.centred.any():
        outcome = "Only the small number ε keeps that from being 0 ÷ 0, and the result is all 0."
    elif spread < 0.995:
        outcome = (
            f"Here ε is not small beside the variance, so the spread is {write(spread)}, not 1."
        )
    else:
        outcome = "Their spread is now 1, as near as the small number ε allows."
    return safe.sentences(opening, outcome)


def describe_gain(worked: Worked) -> Html:
    gain, bias = worked.layer.norm.gain, worked.layer.norm.bias
    opening = Html(
        "Last, each place is multiplied by its <i>gain</i>, and its <i>bias</i> is added."
    )
    if worked.is_learned:
        least, most = write_all([gain.min(), gain.max()], 2)
        outcome = (
            f"They are learned, and the same for every token. This norm's gains run from {least} "
            f"to {most}, so the model can still make one place count for more than another."
        )
    elif (gain == 1).all() and not bias.any():
        outcome = "A model learns them. They start at 1 and 0, as here, where they change nothing."
    else:
        output = worked.layer.output
        mean, spread = write(mean_of(output)), write(spread_of(output))
        outcome = f"A model learns them. With these, the mean is {mean} and the spread {spread}."
    return safe.sentences(opening, outcome)


def describe_rms(worked: Worked) -> Html:
    opening = safe.fill(
        "<i>RMSNorm</i>, which Llama uses, does not centre and has no bias. It divides x itself by "
        "√(mean of its squares + ε) = {}.",
        write(worked.rms.divisor),
    )
    gap = float(np.abs(worked.rms.scaled - worked.layer.scaled).max())
    if gap < ALIKE:
        outcome = "Here the mean is too small to matter, so both norms scale to the same numbers."
    elif gap < 0.1:
        outcome = f"Here the mean matters little: the scaled numbers differ by at most {gap:.3f}."
    else:
        outcome = f"Here the mean matters: the scaled numbers differ by up to {gap:.2f}."
    return safe.sentences(opening, outcome)


def about_the_picture(worked: Worked) -> Html:
    cut = (
        f"The dots and a saved CSV file have all {worked.count:,}, where the rows run out of room."
    )
    return safe.sentences(
        Html(
            "Each dot is a number. The bar marks their mean, and the band reaches one "
            "<i>spread</i> (standard deviation) each way."
        ),
        cut if worked.count > FEW else "",
    )


def work_out(worked: Worked) -> Maths:
    layer, rms = worked.layer, worked.rms
    x, gain, bias = (term(each[0]) for each in (layer.x, layer.norm.gain, layer.norm.bias))
    mean, epsilon = term(mean_of(layer.x)), term(layer.norm.epsilon)
    variance = term(layer.mean_square)
    return [
        Latex(
            r"\mu = \frac1d \sum_i x_i \qquad \sigma^2 = \frac1d \sum_i (x_i - \mu)^2 \qquad "
            r"\text{LayerNorm}(x)_i = g_i\, \frac{x_i - \mu}{\sqrt{\sigma^2 + \varepsilon}} + b_i"
        ),
        f"The variance divides by d = {worked.count:,}, and not by d − 1. For the first number:",
        Latex(
            rf"{gain} \times \frac{{{x} - {mean}}}{{\sqrt{{{variance} + {epsilon}}}}}"
            rf" + {bias} = {latex_number(layer.output[0])}"
        ),
        Latex(
            r"\text{RMSNorm}(x)_i = g_i\, \frac{x_i}{\sqrt{\frac1d \sum_j x_j^2 + \varepsilon}}"
            rf"\qquad {gain} \times \frac{{{x}}}{{\sqrt{{{term(rms.mean_square)} + {epsilon}}}}}"
            rf" = {latex_number(rms.output[0])}"
        ),
    ]


def term(value: float) -> str:
    """With all its whole digits, since 1000001 − 1000002 must not be written as 10⁶ − 10⁶."""
    whole_digits = len(f"{abs(value):.0f}")
    text = latex_number(value, digits=min(whole_digits + 4, 15))
    return f"({text})" if value < 0 else text
