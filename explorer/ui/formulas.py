"""The contents of "The maths": formulas with the page's current numbers in them.

Only numbers go into LaTeX. The words that they belong to are named beside it.
"""

import math

import numpy as np
import streamlit as st

from explorer.attention.positions import Cell
from explorer.attention.trace import AttentionMap
from explorer.embeddings.vectors import Vectors
from explorer.ui import parts, safe


def attention_row(
    attention: AttentionMap, head: tuple[int, int], query: int, key: int | None = None
) -> None:
    from explorer.attention.dot_product import replay

    weights, steps = attention.weights[head][query], replay(attention, *head)
    key, d_head = int(weights.argmax()) if key is None else key, attention.queries.shape[-1]
    scores, total = steps.scores[query], steps.masked[query].double().exp().sum().item()
    added = f"{(steps.masked - steps.scaled)[query, key]:+.3g}".replace("inf", r"\infty")
    divisor = rf" / \sqrt{{{d_head}}}" * attention.scaled
    st.latex(
        r"w_{ij} = \frac{\exp\left(q_i \cdot k_j / \sqrt{d_\text{head}} + M_{ij}\right)}"
        r"{\sum_n \exp\left(q_i \cdot k_n / \sqrt{d_\text{head}} + M_{in}\right)}"
        r"\qquad \text{output}_i = \sum_j w_{ij}\, v_j"
    )
    parts.write(
        safe.fill(
            "<p>Each token makes a <i>query</i> q (what it looks for), a <i>key</i> k (what it can "
            "be found by) and a <i>value</i> v (what it passes on). The mask M holds 0 or −∞. "
            "In layer {}, head {}, the weight of {} on {} is:</p>",
            *head,
            safe.word(safe.visible(attention.query_tokens[query])),
            safe.word(safe.visible(attention.key_tokens[key])),
        )
    )
    st.latex(
        rf"w_{{{query},{key}}} = \frac{{\exp({scores[key]:.2f}{divisor} {added})}}"
        rf"{{{_number(total)}}} = {weights[key]:.3f}"
    )


def cosine(vectors: Vectors, first: str, second: str) -> None:
    a, b = vectors[first], vectors[second]
    lengths = float(np.linalg.norm(a)), float(np.linalg.norm(b))
    parts.write(
        safe.fill(
            "<p>The <i>cosine</i> compares two vectors' directions: 1 for the same, 0 at right "
            "angles, −1 for opposite. For {} and {}, with {} numbers each:</p>",
            safe.word(first),
            safe.word(second),
            len(a),
        )
    )
    st.latex(
        r"\cos(a, b) = \frac{a \cdot b}{\lVert a \rVert\, \lVert b \rVert} = "
        rf"\frac{{{a @ b:.3f}}}{{{lengths[0]:.3f} \times {lengths[1]:.3f}}} = "
        rf"{vectors.cosines([first, second])[0, 1]:.3f}"
    )


def word2vec_loss(negatives: int) -> None:
    st.latex(
        r"L = -\ln \sigma(u_\text{target} \cdot h)"
        rf" - \sum_{{n=1}}^{{{negatives}}} \ln \sigma(-u_{{\text{{noise}}\,n}} \cdot h)"
    )
    st.latex(
        r"\text{CBOW: } h = \text{the mean of the context's vectors}"
        r"\qquad \text{skip-gram: } h = \text{one word's vector}"
    )
    st.write(
        f"The model must tell the true word from {negatives} words drawn at random. It starts with "
        f"every score at 0, where the loss is {negatives + 1} × ln 2 = "
        f"{(negatives + 1) * math.log(2):.2f}."
    )


def position_rule() -> None:
    st.latex(
        r"PE_{p,\,2i} = \sin\frac{p}{\text{base}^{2i/d}} \qquad "
        r"PE_{p,\,2i+1} = \cos\frac{p}{\text{base}^{2i/d}} \qquad \text{(in radians)}"
    )


def position_cell(cell: Cell) -> None:
    power = rf"{cell.base:.0f}^{{2 \cdot {cell.pair} / {cell.d_model}}}"
    st.latex(
        rf"\textstyle PE_{{{cell.position},\,{cell.column}}} = "
        rf"\{cell.function}({cell.position} \,/\, {power}) = "
        rf"\{cell.function}({cell.position} \,/\, {_number(cell.divisor)}) = "
        rf"\{cell.function}({_number(cell.angle)}\text{{ rad}}) = \mathbf{{{cell.value:.5f}}}"
    )


def _number(value: float) -> str:
    digits, _, exponent = f"{value:.5g}".partition("e")
    return rf"{digits} \times 10^{{{int(exponent)}}}" if exponent else digits
