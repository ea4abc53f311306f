"""Three other ways to give positions: RoPE, ALiBi and a learned table."""

import numpy as np

from explorer import locations
from explorer.attention import positions
from explorer.attention.rotary import rotate
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Arrows, Axis, Dots, Heat, Panel, Plane
from explorer.views.common.model_picker import open_model
from explorer.views.page import Page
from explorer.views.positions.analysis.position_methods import (
    AlibiHead,
    LearnedTable,
    RotaryToy,
    alibi_head,
    cosine_at,
    read_learned_table,
    rotate_ones,
)

SCHEMES = {"rope": "RoPE", "alibi": "ALiBi", "learned": "Learned"}
if locations.IN_BROWSER:
    del SCHEMES["learned"]  # Its table is an open model's.
LENGTH = 6
D_HEAD = 2
HEADS = 8
QUERIES = Axis.numbered(LENGTH, "the query's position")
KEYS = Axis.numbered(LENGTH, "the key's position")
OPEN_MODEL = "distilgpt2"
LEARNED_ROWS = 256
LEARNED_COLUMNS = 48
CLEARLY_MORE = 0.2  # Of one cosine than another.


def others(page: Page) -> Figure:
    scheme = page.buttons("scheme", "Scheme", SCHEMES)
    if scheme == "alibi":
        return alibi(page)
    if scheme == "learned":
        return learned(page)
    return rope()


def rope() -> Figure:
    toy = rotate_ones(LENGTH, D_HEAD)
    notice = (
        "RoPE adds nothing. It turns each pair of numbers in a query or key by its position, so a "
        f"score depends only on the offset: {safe.number(toy.scores[2, 0], 2)} at positions 2 and "
        f"0, and {safe.number(toy.scores[5, 3], 2)} at 5 and 3. Llama and SmolLM2 use it."
    )
    formula = Latex(
        r"(R_i q) \cdot (R_j k) = q \cdot (R_{j-i}\, k) \qquad \text{for } i - j = 2: "
        rf"{toy.scores[2, 0]:.3f}"
    )
    return Figure([Frame(rope_panels(toy), notice=notice)], maths=[formula], code=[rotate])


def rope_panels(toy: RotaryToy) -> list[Panel]:
    names = [f"position {position}" for position in range(LENGTH)]
    turned = Plane(
        dots=[Dots(toy.turned, names, colour="accent", strong=True)],
        arrows=[Arrows.between(np.zeros(2), toy.turned, colour="accent")],
        bounds=[-1.5, -1.5, 1.5, 1.5],
        title="A toy vector, (1, 1), turned by its position",
    )
    scores = Heat(
        toy.scores,
        rows=QUERIES,
        columns=KEYS,
        quantity="score",
        signed=True,
        limit=1.5 * D_HEAD,
        boxed=[2 * LENGTH + 0, 5 * LENGTH + 3],
        title="Its score with itself, as query and as key",
    )
    return [turned, scores]


def alibi(page: Page) -> Figure:
    head = page.slider("head", f"Head, of {HEADS}", 1, least=0, most=HEADS - 1)
    result = alibi_head(LENGTH, HEADS, head)
    formula = Latex(
        rf"\text{{score}}_{{ij}} - m\,(i - j) \qquad m = 2^{{-8 \cdot {head + 1} / {HEADS}}} = "
        rf"{result.slope:g}"
    )
    frame = Frame(alibi_maps(result), notice=describe_alibi(result, head))
    return Figure([frame], maths=[formula], code=[positions.alibi])


def alibi_maps(result: AlibiHead) -> list[Heat]:
    bias = Heat(
        result.bias,
        rows=QUERIES,
        columns=KEYS,
        quantity="bias",
        signed=True,
        limit=3,
        title="Added to the scores",
    )
    title = "The weights, if all scores were equal"
    return [bias, Heat(result.weights, QUERIES, KEYS, title=title)]


def describe_alibi(result: AlibiHead, head: int) -> str:
    nearest = safe.percent(float(result.weights[-1, -2:].sum()))
    rest = "No head sees further." if head == HEADS - 1 else "Later heads see further."
    return (
        f"ALiBi adds nothing to the words. This head takes {result.slope:.3g} off a score for each "
        f"token of distance, so the last query gives {nearest} to itself and its neighbour. {rest}"
    )


def learned(page: Page) -> Figure:
    formula = Latex(r"x_p = E[\text{token}] + P[p], \quad P \text{ trained like } E")
    model = open_model(page, OPEN_MODEL)
    if model is None:
        raise InputError(f"{OPEN_MODEL} is not here yet. RoPE and ALiBi need no download.")
    result = read_learned_table(model, LEARNED_ROWS, LEARNED_COLUMNS)
    frame = Frame(learned_maps(result), notice=describe_learned(result))
    note = f"The pictures show the first {len(result.cosines):,} positions."
    return Figure(
        [frame], notes=[note], maths=[formula], code=[read_learned_table, positions.similarity]
    )


def learned_maps(result: LearnedTable) -> list[Heat]:
    axis = Axis.numbered(len(result.cosines), "position")
    values = Heat(
        result.values,
        rows=axis,
        columns=Axis([str(column) for column in result.columns], "column"),
        quantity="value",
        signed=True,
        limit=0.5,
        key=True,
        title=f"{OPEN_MODEL}'s {len(result.columns)} columns that vary most",
        width=24,
    )
    cosines = Heat(
        result.cosines,
        rows=axis,
        columns=axis,
        quantity="cosine",
        signed=True,
        square=True,
        key=True,
        title="Position against position",
    )
    return [values, cosines]


def describe_learned(result: LearnedTable) -> str:
    distance = len(result.cosines) // 2
    near = cosine_at(result.cosines, 1)
    far = cosine_at(result.cosines, distance)
    verdict = "Neighbours are not clearly more alike than distant positions"
    if near > far + CLEARLY_MORE:
        verdict = "Nobody asked for it, yet near positions came out alike"
    return (
        f"{OPEN_MODEL} learned a vector for each of {result.length:,} positions, and has none "
        f"beyond. {verdict}: on average, neighbours have a cosine of {safe.number(near, 2)}, and "
        f"those {distance} apart {safe.number(far, 2)}."
    )
