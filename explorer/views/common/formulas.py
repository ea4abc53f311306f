"""Formulas that several pages show under "The maths", with the current numbers in them."""

import math

import numpy as np

from explorer.analysis.one_weight import work_out_weight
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
    if key is None:
        key = int(attention.weights[head][query].argmax())
    if not attention.queries.size:
        return _weight_as_given(attention, head, query, key)
    worked = work_out_weight(attention, head, query, key)
    divisor = rf" / \sqrt{{{len(worked.query)}}}" if attention.scaled else ""
    added = _signed(worked.masked - worked.scaled)
    exponent = f"{worked.score:.3f}{divisor} {added} {_signed(-worked.largest)}"
    scaling = r" / \sqrt{d_\text{head}}" if attention.scaled else ""
    return [
        Latex(
            rf"s_{{ij}} = q_i \cdot k_j{scaling} + M_{{ij}} \qquad "
            r"w_{ij} = \frac{\exp(s_{ij} - m_i)}{\sum_n \exp(s_{in} - m_i)}"
            r"\qquad \text{output}_i = \sum_j w_{ij}\, v_j"
        ),
        safe.fill(
            "Each token makes a <i>query</i> q (what it looks for), a <i>key</i> k (what it can "
            "be found by) and a <i>value</i> v (what it passes on). The mask M holds 0 or −∞"
            "{bias}. Subtracting the row's largest score, m, keeps the numbers small and changes "
            "no weight. In layer {layer}, head {head}, the weight of {query} on {key} is:",
            bias=_also_added(attention),
            layer=head[0],
            head=head[1],
            query=safe.word(safe.visible(attention.query_tokens[query])),
            key=safe.word(safe.visible(attention.key_tokens[key])),
        ),
        Latex(
            rf"w_{{{query},{key}}} = \frac{{\exp({exponent})}}{{{worked.total:.3f}}}"
            f" = {worked.weight:.3f}"
        ),
    ]


def _also_added(attention: AttentionMap) -> str:
    if attention.cap:
        return f", plus what this model adds to keep each score within ±{attention.cap:g}"
    return "" if attention.bias is None else ", plus this model's bias for the distance"


def _weight_as_given(attention: AttentionMap, head: tuple[int, int], query: int, key: int) -> Maths:
    row = attention.weights[head][query]
    return [
        safe.fill(
            "This model gives its weights, but not the queries and keys that they came from. In "
            "layer {layer}, head {head}, the weight of {query} on {key}, and its row's sum, are:",
            layer=head[0],
            head=head[1],
            query=safe.word(safe.visible(attention.query_tokens[query])),
            key=safe.word(safe.visible(attention.key_tokens[key])),
        ),
        Latex(
            rf"w_{{{query},{key}}} = {row[key]:.3f} \qquad \sum_j w_{{{query},j}} = {row.sum():.3f}"
        ),
    ]


def _signed(value: float) -> str:
    """A term of a sum, such as "+ 0" or "- 1.250"."""
    if value == 0:
        return "+ 0"
    size = r"\infty" if math.isinf(value) else f"{abs(value):.3f}"
    return f"- {size}" if value < 0 else f"+ {size}"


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
