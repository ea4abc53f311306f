"""Formulas that several pages show under "The maths", with the current numbers in them."""

import math

import numpy as np

from explorer.attention.trace import AttentionMap
from explorer.embeddings.vectors import Vectors
from explorer.figures import safe
from explorer.figures.figure import Latex
from explorer.figures.safe import Sentence

Maths = list[Latex | Sentence]


def attention_row(
    attention: AttentionMap, head: tuple[int, int], query: int, key: int | None = None
) -> Maths:
    """One weight worked out: that of `key`, or else the largest in the row."""
    from explorer.attention.dot_product import replay  # It imports torch.

    steps = replay(attention, *head)
    weights = attention.weights[head][query]
    if key is None:
        key = int(weights.argmax())
    total = steps.masked[query].double().exp().sum().item()
    added = f"{steps.masked[query, key] - steps.scaled[query, key]:+.3g}".replace("inf", r"\infty")
    divisor = rf" / \sqrt{{{attention.queries.shape[-1]}}}" if attention.scaled else ""
    return [
        Latex(
            r"w_{ij} = \frac{\exp\left(q_i \cdot k_j / \sqrt{d_\text{head}} + M_{ij}\right)}"
            r"{\sum_n \exp\left(q_i \cdot k_n / \sqrt{d_\text{head}} + M_{in}\right)}"
            r"\qquad \text{output}_i = \sum_j w_{ij}\, v_j"
        ),
        safe.fill(
            "Each token makes a <i>query</i> q (what it looks for), a <i>key</i> k (what it can "
            "be found by) and a <i>value</i> v (what it passes on). The mask M holds 0 or −∞. "
            "In layer {layer}, head {head}, the weight of {query} on {key} is:",
            layer=head[0],
            head=head[1],
            query=safe.word(safe.visible(attention.query_tokens[query])),
            key=safe.word(safe.visible(attention.key_tokens[key])),
        ),
        Latex(
            rf"w_{{{query},{key}}} = \frac{{\exp({steps.scores[query, key]:.2f}{divisor} {added})}}"
            rf"{{{latex_number(total)}}} = {weights[key]:.3f}"
        ),
    ]


def cosine(vectors: Vectors, first: str, second: str) -> Maths:
    a, b = vectors[first], vectors[second]
    return [
        safe.fill(
            "The <i>cosine</i> compares two vectors' directions: 1 for the same, 0 at right "
            "angles, −1 for opposite. For {first} and {second}, with {size} each:",
            first=safe.word(first),
            second=safe.word(second),
            size=safe.count(len(a), "number"),
        ),
        Latex(
            r"\cos(a, b) = \frac{a \cdot b}{\lVert a \rVert\, \lVert b \rVert} = "
            rf"\frac{{{a @ b:.3f}}}{{{np.linalg.norm(a):.3f} \times {np.linalg.norm(b):.3f}}} = "
            rf"{vectors.cosines([first, second])[0, 1]:.3f}"
        ),
    ]


def word2vec_loss(negatives: int) -> Maths:
    return [
        Latex(
            r"L = -\ln \sigma(u_\text{target} \cdot h)"
            rf" - \sum_{{n=1}}^{{{negatives}}} \ln \sigma(-u_{{\text{{noise}}\,n}} \cdot h)"
        ),
        Latex(
            r"\text{CBOW: } h = \text{the mean of the context's vectors}"
            r"\qquad \text{skip-gram: } h = \text{one word's vector}"
        ),
        f"The model must tell the true word from {negatives} words drawn at random. It starts with "
        f"every score at 0, where the loss is {negatives + 1} × ln 2 = "
        f"{(negatives + 1) * math.log(2):.2f}.",
    ]


def latex_number(value: float, digits: int = 5) -> str:
    r"""
    >>> latex_number(0.25), latex_number(1.88e7)
    ('0.25', '1.88 \\times 10^{7}')
    """
    figures, _, exponent = f"{value:.{digits}g}".partition("e")
    return rf"{figures} \times 10^{{{int(exponent)}}}" if exponent else figures
