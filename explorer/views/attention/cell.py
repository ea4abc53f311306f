"""One weight, from its query and key to what its value adds to the output."""

import math

import numpy as np

from explorer.analysis.one_weight import WorkedWeight, work_out_weight
from explorer.attention.dot_product import attend
from explorer.attention.trace import AttentionMap
from explorer.figures import safe
from explorer.figures.attention import weight_map
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Click, Strip, Strips, Table
from explorer.figures.safe import Html
from explorer.views.attention.controls import (
    LONG,
    choose_subject,
    name_of,
    read_attention,
    read_head,
    read_token,
    usual_head,
)
from explorer.views.common.formulas import attention_row
from explorer.views.page import Page


def cell(page: Page) -> Figure:
    subject = choose_subject(page, passage=True)
    attention = read_attention(page, subject, limit=LONG)
    usual = usual_head(subject.picked, len(attention.weights))
    head = read_head(page, attention.weights.shape, usual)
    query = read_token(page, subject.picked, attention)
    row = attention.weights[head][query]
    key = page.index("key", "The chosen key", count=len(row), default=int(row.argmax()))

    worked = work_out_weight(attention, head, query, key)

    asker = safe.visible(attention.query_tokens[query])
    asked = safe.visible(attention.key_tokens[key])
    picture = weight_map(
        attention,
        head,
        query,
        key,
        square=True,
        clicks=[Click("token"), Click("key", by="column")],
        width=21,
        title=f"{name_of(head).capitalize()}: click any cell",
    )
    columns = (picture, vector_strips(worked, asker, asked), step_table(worked, attention))
    return Figure(
        [Frame(columns, describe(worked, asker, asked))],
        needs=["layer", "head", "token"],
        maths=attention_row(attention, head, query, key),
        code=[attend, work_out_weight],
    )


def vector_strips(worked: WorkedWeight, asker: str, asked: str) -> list[Strips]:
    scoring = [
        Strip(f"query of {asker}", worked.query, colour="query"),
        Strip(f"key of {asked}", worked.key, colour="key"),
        Strip("query × key", worked.query * worked.key),
    ]
    mixing = [
        Strip(f"value of {asked}", worked.value, colour="value"),
        Strip("× the weight", worked.weight * worked.value),
        Strip("the head's output", worked.output),
    ]
    return [
        Strips(scoring, shared=False, title="Multiplied element by element", width=24),
        Strips(mixing, title="What the value contributes"),
    ]


def step_table(worked: WorkedWeight, attention: AttentionMap) -> Table:
    scaling = f"Scale: ÷ √{len(worked.query)}" if attention.scaled else "Scale: none in T5"
    masking = "Mask" if attention.bias is None else "Mask and bias"
    steps = {
        "Sum of the products": worked.score,
        scaling: worked.scaled,
        f"{masking}: + {safe.number(worked.masked - worked.scaled)}": worked.masked,
        f"Minus the largest, {safe.number(worked.largest)}": worked.masked - worked.largest,
        "exp": worked.power,
        "The row's sum of exp": worked.total,
        "Softmax: the weight": worked.weight,
    }
    rows = [[name, safe.number(value)] for name, value in steps.items()]
    return Table(
        ["Step", "Result"], rows, lit=[len(rows) - 1], title="From score to weight", width=15
    )


def describe(worked: WorkedWeight, asker: str, asked: str) -> Html:
    outcome = f"In its row, that earns {safe.percent(worked.weight)} of the attention."
    if math.isinf(worked.masked):
        outcome = "The mask hides this key, so its weight is exactly 0."
    return safe.fill(
        "The query of {asker} and the key of {asked} score {score}. {outcome} That value, so "
        "weighted, has length {part:.2f}; the head's whole output has {whole:.2f}.",
        asker=safe.word(asker),
        asked=safe.word(asked),
        score=safe.number(worked.score),
        outcome=outcome,
        part=float(np.linalg.norm(worked.weight * worked.value)),
        whole=float(np.linalg.norm(worked.output)),
    )
