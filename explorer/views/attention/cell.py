"""One weight, from its query and key to what its value adds to the output."""

import math

import numpy as np

from explorer.analysis.one_weight import WorkedWeight, work_out_weight
from explorer.attention.dot_product import attend
from explorer.attention.trace import AttentionMap
from explorer.figures import safe
from explorer.figures.attention import weight_map
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Click, Table
from explorer.figures.safe import Html
from explorer.views.attention.controls import LONG, choose_subject, read_token, usual_head
from explorer.views.attention.panels.scores import SumOfProducts
from explorer.views.common.formulas import attention_row
from explorer.views.common.heads import name_of, read_head
from explorer.views.common.subject import read_attention
from explorer.views.page import Page

SMALL_HEAD = 32  # More products than this take room from the panels beside them.


def cell(page: Page) -> Figure:
    subject = choose_subject(page, passage=True)
    subject.picked.model.require("internals")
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
        width=28 if len(worked.query) <= SMALL_HEAD else 22,
        title=name_of(head).capitalize(),
        hint="Click any cell",
    )
    columns = (picture, sum_of_products(worked), step_table(worked, attention))
    return Figure(
        [Frame(columns, describe(worked, asker, asked))],
        needs=["layer", "head", "token"],
        notes=[about_the_value(worked, asked)],
        maths=attention_row(attention, head, query, key),
        code=[attend, work_out_weight],
    )


def sum_of_products(worked: WorkedWeight) -> SumOfProducts:
    return SumOfProducts(
        worked.query,
        worked.key,
        worked.query * worked.key,
        worked.score,
        title="Multiply query by key, number by number",
        width=24 if len(worked.query) <= SMALL_HEAD else 31,
    )


def step_table(worked: WorkedWeight, attention: AttentionMap) -> Table:
    scaling = f"Scale: ÷ √{len(worked.query)}" if attention.scaled else "Scale: none in T5"
    masking = "Mask" if attention.bias is None else "Mask and bias"
    if attention.cap:
        masking = "Mask and cap"
    steps = {
        "Score": worked.score,
        scaling: worked.scaled,
        f"{masking}: + {safe.number(worked.masked - worked.scaled)}": worked.masked,
        f"Minus the largest, {safe.number(worked.largest)}": worked.masked - worked.largest,
        "exp": worked.power,
        "The row's sum of exp": worked.total,
        "Softmax: the weight": worked.weight,
    }
    rows = [[name, safe.number(value)] for name, value in steps.items()]
    return Table(
        ["Step", "Result"], rows, lit=[len(rows) - 1], title="From score to weight", width=18
    )


def describe(worked: WorkedWeight, asker: str, asked: str) -> Html:
    share = safe.percent(worked.weight)
    outcome = f"Beside the other keys' scores, that earns a weight of {share}."
    if math.isinf(worked.masked):
        outcome = "The mask hides this key, so its weight is exactly 0."
    return safe.fill(
        "The query of {asker} (what it looks for) and the key of {asked} (what it offers) score "
        "{score}. {outcome}",
        asker=safe.word(asker),
        asked=safe.word(asked),
        score=safe.number(worked.score, 2),
        outcome=outcome,
    )


def about_the_value(worked: WorkedWeight, asked: str) -> Html:
    return safe.fill(
        "The weight says how much of the <i>value</i> of {asked}, what it passes on, goes into the "
        "head's output. That part has length {part:.2f}, and the whole output {whole:.2f}.",
        asked=safe.word(asked),
        part=float(np.linalg.norm(worked.weight * worked.value)),
        whole=float(np.linalg.norm(worked.output)),
    )
