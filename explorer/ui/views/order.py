"""What positions are for, and the other ways to give them."""

import numpy as np
import streamlit as st

from explorer.attention import positions
from explorer.attention.positions import Cell
from explorer.embeddings.vectors import unit_rows
from explorer.errors import InputError
from explorer.models.changes import Changes
from explorer.ui import address, bundled, controls, parts, passages, safe, shelf
from explorer.ui.figures import board
from explorer.ui.figures.attention import labels
from explorer.ui.figures.board import Frame
from explorer.ui.figures.panels import Arrows, Axis, Dots, Heat, Plane, Table
from explorer.ui.parts import Folds

SCHEMES = {"rope": "RoPE", "alibi": "ALiBi", "learned": "Learned"}
LENGTH = 24


def show_order() -> Folds:
    from explorer.models.transformer import Transformer  # The page's first tabs need no torch.

    model = bundled.encoder("tiny-bert")
    with controls.row():
        words = passages.choose_text("dog bites man").split()
    spans = [model.encode(" " + word)[:6] for word in words[:7]]
    if len(spans) < 2:
        raise InputError("Type at least two words, so that they can change places.")
    ids = model.frame([token for span in spans for token in span])
    places = np.split(np.arange(1, len(ids)), np.cumsum([len(span) for span in spans])[:-1])
    order = np.concatenate([[0], places[-1], *places[1:-1], places[0]])
    tokens = np.array(labels(model.labels(ids)))
    panels, gaps = [], []
    for off in (True, False):
        first, second = (
            unit_rows(model.trace_ids(each, changes=Changes(positions_off=off)).residual[-1])
            for each in (ids, [ids[at] for at in order])
        )
        distances = np.linalg.norm(first[1:, None] - second[1:], axis=-1)
        gaps.append(float(np.linalg.norm(first[order] - second, axis=-1)[1:].mean()))
        rows, columns = (
            Axis(tokens[1:].tolist(), " ".join(words[:7])),
            Axis(tokens[order[1:]].tolist(), " ".join([words[:7][-1], *words[:7][1:-1], words[0]])),
        )
        title = f"Positions {'off' if off else 'on'}: how far apart two outputs are"
        panels.append(
            Heat(
                distances,
                rows,
                columns,
                "distance",
                limit=float(distances.max()),
                title=title,
                boxed=[(at - 1) * len(distances) + n for n, at in enumerate(order[1:].tolist())],
            )
        )
    board.show(*panels, taken=21.4)
    parts.notice(
        (
            "The same token ids go through tiny-bert in two orders; a box marks a token against "
            "itself. With positions off, a token's two outputs are {:.2f} apart: they have merely "
            "changed places, and the model cannot tell who did what. With positions on, they are "
            "{:.2f} apart on average."
        ), *gaps,
    )  # fmt: skip
    passages.explain_language(" ".join(words))
    if words[7:]:
        parts.caption("This view reads the first 7 of the {} words.", len(words))
    formula = (
        rf"\text{{without positions: }} f(PX) = P f(X) \text{{ for any reordering }} P, "
        rf"\text{{ here to within }} {gaps[0]:.5f}"
    )
    return Folds(lambda: st.latex(formula), [Transformer.forward])


def show_rotation() -> Folds:
    with controls.row():
        offset = controls.slider("Offset", address.whole("offset", 3, 1, 12))
        pair = controls.slider("Pair of columns, at width 64", address.whole("pair", 4, 0, 15))
    table = positions.sinusoidal(LENGTH + offset, 64)[:, 2 * pair : 2 * pair + 2]
    cell = Cell(offset, 2 * pair, 64)
    turn, frames = positions.offset_rotation(cell.angle), []
    every = Dots(table, colour="muted", hollow=True)
    for p in range(LENGTH):
        ends, turned = table[[p, p + offset]], turn @ table[p]
        dots = Dots(ends, [f"position {p}", f"position {p + offset}"], "accent", True)
        plane = Plane(
            [dots, every],
            [Arrows.between(np.zeros(2), ends, colour="accent")],
            [-1, -1, 1, 1],
            axes=["", "sin", "", "cos"],
            width=28,
        )
        rows = {
            f"position {p}": table[p],
            "the matrix": turn[0],
            "": turn[1],
            "matrix × position": turned,
            f"position {p + offset}": ends[1],
        }
        sums = Table(
            ["", "sin", "cos"],
            [[name, *(safe.number(n, 4) for n in row)] for name, row in rows.items()],
            [3, 4],
            width=20,
        )
        sentence = safe.fill(
            (
                "Going from position {} to {} turns this pair by {:.2f} rad. Step on: the angle "
                "and the matrix never change, so one linear map can mean “{} further on” anywhere."
            ), p, p + offset, cell.angle, offset,
        )  # fmt: skip
        frames.append(Frame([plane, sums], sentence, f"Position {p}"))
    board.play(frames, address.step(LENGTH), taken=24.2, pace=500)

    def maths() -> None:
        st.latex(
            r"\begin{pmatrix} \sin(a + b) \\ \cos(a + b) \end{pmatrix} = \begin{pmatrix} \cos b & "
            r"\sin b \\ -\sin b & \cos b \end{pmatrix}"
            rf"\begin{{pmatrix}} \sin a \\ \cos a \end{{pmatrix}} \qquad b = {cell.angle:.4f}"
        )

    return Folds(maths, [positions.offset_rotation])


def show_others() -> Folds:
    import torch

    from explorer.attention.rotary import rotate

    with controls.row():
        scheme = controls.buttons("Scheme", address.choice("scheme", SCHEMES))
        head = (
            controls.slider("Head, of 8", address.whole("head", 1, 0, 7))
            if scheme == "alibi"
            else 0
        )
    if scheme == "learned":
        return _show_learned()
    queries, keys = (
        Axis.numbered(LENGTH, "the query's position"),
        Axis.numbered(LENGTH, "the key's position"),
    )
    if scheme == "alibi":
        bias = positions.alibi(LENGTH, 8)[head]
        bias[np.triu_indices(LENGTH, 1)] = np.nan
        weights = np.exp(bias) / np.nansum(np.exp(bias), axis=1, keepdims=True)
        board.show(
            Heat(bias, queries, keys, "bias", True, 6, key=True, title="Added to the scores"),
            Heat(
                weights,
                queries,
                keys,
                limit=0.4,
                key=True,
                title="The weights, if all scores were equal",
            ),
            taken=21.6,
        )
        parts.notice(
            "ALiBi adds nothing to the words. This head takes {:.3g} off a score for each token "
            "of distance, so the last query gives {:.0%} to its nearest four. Other heads see "
            "further.",
            float(-bias[1, 0]), float(weights[-1, -4:].sum()),
        )  # fmt: skip
        formula = (
            rf"\text{{score}}_{{ij}} - m\,(i - j) \qquad m = 2^{{-8 \cdot {head + 1} / 8}} = "
            rf"{-bias[1, 0]:g}"
        )
        return Folds(lambda: st.latex(formula), [positions.alibi])

    turned = rotate(torch.ones(LENGTH, 32)).numpy()
    scores = turned @ turned.T
    board.show(
        Heat(
            turned,
            Axis.numbered(LENGTH, "position"),
            Axis.numbered(32, "column"),
            "value",
            True,
            1.5,
            key=True,
            title="A toy query of all ones, turned by its position",
        ),
        Heat(
            scores,
            queries,
            keys,
            "score",
            limit=32,
            digits=0,
            key=True,
            title="Its score with the same vector as a key",
        ),
        taken=21.6,
    )
    parts.notice(
        "RoPE turns each pair of columns of the queries and keys, so position enters a score only "
        "as an offset: the same query and key score {:.2f} at positions 5 and 2, and {:.2f} at 20 "
        "and 17. Llama and SmolLM2 use it.",
        float(scores[5, 2]), float(scores[20, 17]),
    )  # fmt: skip
    formula = (
        rf"(R_i q) \cdot (R_j k) = q \cdot (R_{{j-i}}\, k) \qquad \text{{for }} i - j = 3: "
        rf"{scores[5, 2]:.3f}"
    )
    return Folds(lambda: st.latex(formula), [rotate])


def _show_learned() -> Folds:
    folds = Folds(
        lambda: st.latex(r"x_p = E[\text{token}] + P[p], \quad P \text{ trained like } E"),
        [positions.similarity],
    )
    model = shelf.open_model("distilgpt2", "RoPE and ALiBi need no download.")
    if model is None or (table := model.learned_positions()) is None:
        return folds
    cosines, axis = positions.similarity(table[:256]), Axis.numbered(256, "position")
    loudest = np.argsort(-table[1:256].std(axis=0))[:48]
    board.show(
        Heat(
            table[:256, loudest],
            axis,
            Axis([str(each) for each in loudest], "column"),
            "value",
            True,
            0.5,
            key=True,
            title="distilgpt2's 48 liveliest columns",
            width=24,
        ),
        Heat(
            cosines,
            axis,
            axis,
            "cosine",
            True,
            square=True,
            key=True,
            title="Position against position",
        ),
        taken=21.6,
    )
    parts.notice(
        "GPT-2 learns a vector for each of {:,} positions, and has none beyond. Nobody asked for "
        "waves, yet neighbours have a cosine of {:.2f}, and those 128 apart {:.2f}.",
        len(table), float(np.diagonal(cosines, 1).mean()), float(np.diagonal(cosines, 128).mean()),
    )  # fmt: skip
    return folds
