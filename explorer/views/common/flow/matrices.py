"""The matrices of the flow picture: their names, their meanings, and what each is made of."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from explorer.attention.positions import angles
from explorer.figures.flow import Matrix
from explorer.views.common.flow.followed import FollowedHead

CORNER = 4  # Of a longer vector, only so many numbers are drawn.
TURN = 5  # The step that rotary positions put in, between the values and the scores.


def every_matrix(followed: FollowedHead) -> list[Matrix]:
    later = [*scoring(followed), *other_heads(followed), *joining(followed), *guessing(followed)]
    if followed.result.turned:
        later = [*turning(followed), *(replace(each, step=each.step + 1) for each in later)]
    return [*projections(followed), *later]


def matrix(id: str, name: str, whole: np.ndarray, step: int, **details: Any) -> Matrix:
    """A side that has a word for each row or column is drawn in full."""
    height = len(details.get("rows", ())) or CORNER
    width = len(details.get("columns", ())) or CORNER
    shape = (whole.shape[0], whole.shape[1])
    return Matrix(id, name, whole[:height, :width], shape, step, **details)


def exact_digits(followed: FollowedHead) -> int:
    """The toy's weights are whole tenths."""
    return 1 if followed.is_toy else 2


def projections(followed: FollowedHead) -> list[Matrix]:
    result, digits = followed.result, exact_digits(followed)
    x = matrix(
        "x",
        "X",
        result.x,
        step=1,
        operation="learned" if followed.is_toy else "given",
        meaning=f"the {followed.unit}s",
        phrase="{row}",
        rows=followed.tokens,
        digits=digits,
    )
    roles = [
        ("q", "query", "queries", result.learned.w_q, result.queries),
        ("k", "key", "keys", result.learned.w_k, result.keys),
        ("v", "value", "values", result.learned.w_v, result.values),
    ]
    matrices = [x]
    for step, (letter, role, plural, learned, made) in enumerate(roles, start=2):
        table = matrix(
            f"w_{letter}",
            f"W_{letter.upper()}",
            learned[followed.head],
            step,
            meaning="learned",
            colour=role,
            digits=digits,
        )
        product = matrix(
            letter,
            letter.upper(),
            made[followed.head],
            step,
            operation="product",
            sources=["x", table.id],
            meaning=plural,
            phrase=f"the {role} of {{row}}",
            rows=followed.tokens,
            colour=role,
        )
        matrices += [table, product]
    return matrices


def turning(followed: FollowedHead) -> list[Matrix]:
    assert followed.result.turned
    return [
        matrix(
            f"turned_{letter}",
            f"{letter.upper()}′",
            turned[followed.head],
            TURN,
            operation="turn",
            sources=[letter],
            meaning="turned",
            angles=angles(len(followed.tokens), followed.d_head)[:, :CORNER],
            phrase=f"the turned {role} of {{row}}",
            rows=followed.tokens,
            colour=role,
        )
        for letter, role, turned in zip("qk", ("query", "key"), followed.result.turned, strict=True)
    ]


def scoring(followed: FollowedHead) -> list[Matrix]:
    steps, head = followed.result.steps, followed.head
    turned = "turned_" if followed.result.turned else ""
    square = {"rows": followed.tokens, "columns": followed.tokens, "colour": "scores", "digits": 1}
    return [
        matrix(
            "scores",
            "scores",
            steps.scores[head],
            step=5,
            operation="product",
            sources=[f"{turned}q", f"{turned}k'"],  # The mark transposes it.
            phrase="query of {row} · key of {column}",
            **square,
        ),
        matrix(
            "scaled",
            "scaled",
            steps.scaled[head],
            step=6,
            operation="scale",
            sources=["scores"],
            phrase="{row} to {column}",
            divisor=math.sqrt(followed.d_head),
            **square,
        ),
        matrix(
            "masked",
            "masked",
            steps.masked[head],
            step=7,
            operation="mask",
            sources=["scaled"],
            phrase="{row} to {column}",
            **square,
        ),
        head_weights(followed, head, step=8, operation="softmax", sources=["masked"]),
        matrix(
            "output",
            "output",
            steps.output[head],
            step=9,
            operation="product",
            sources=["weights", "v"],
            meaning="mixed values",
            phrase=f"what {{row}} fetches in head {head}",
            rows=followed.tokens,
            colour="value",
        ),
    ]


def head_weights(followed: FollowedHead, head: int, **details: Any) -> Matrix:
    return matrix(
        followed.weights_id(head),
        "weights" if head == followed.head else f"head {head}",
        followed.result.steps.weights[head],
        phrase="{row} gives {column}",
        rows=followed.tokens,
        columns=followed.tokens,
        colour="shares",
        **details,
    )


def other_heads(followed: FollowedHead) -> list[Matrix]:
    """Their values are never drawn, but the arithmetic of the joined outputs needs them."""
    matrices = []
    for head in followed.heads:
        if head != followed.head:
            values = followed.result.values[head]
            matrices += [
                head_weights(followed, head, step=10, operation="given"),
                matrix(f"v {head}", "V", values, step=10, rows=followed.tokens, colour="value"),
            ]
    return matrices


def joining(followed: FollowedHead) -> list[Matrix]:
    result, tokens, digits = followed.result, followed.tokens, exact_digits(followed)
    pairs = [(followed.weights_id(head), followed.values_id(head)) for head in followed.heads]
    matrices = [
        matrix(
            "joined",
            "joined",
            result.joined,
            step=10,
            operation="join",
            sources=[id for pair in pairs for id in pair],
            meaning="the heads' outputs",
            phrase="what all heads fetch for {row}",
            rows=tokens,
            colour="value",
        ),
        matrix("w_o", "W_O", result.learned.w_o, step=11, meaning="learned", digits=digits),
        matrix(
            "updated",
            "new X",
            result.updated,
            step=11,
            operation="add",
            sources=["joined", "w_o", "x" if followed.is_toy else "stream"],
            meaning=f"the {followed.unit}s in context",
            phrase="{row}",
            rows=tokens,
            colour="accent",
        ),
    ]
    if not followed.is_toy:
        details = {"meaning": "before its norm", "phrase": "{row}", "rows": tokens}
        matrices.append(matrix("stream", "X", result.stream, 11, operation="given", **details))
    return matrices


def guessing(followed: FollowedHead) -> list[Matrix]:
    result, token = followed.result, followed.token
    d_model, vocab = result.w_u.shape
    best, words = list(followed.guesses), followed.guess_words
    logits = result.logits[token]
    final = matrix(
        "final",
        "its row",
        result.final[token : token + 1],
        step=12,
        operation="given",
        meaning="of new X" if followed.is_toy else "after the last layer",
        phrase="{row}",
        rows=[followed.tokens[token]],
        colour="accent",
    )
    table = result.w_u[:CORNER, best]
    digits = 1 if followed.is_toy else 3  # A real model's are small.
    common: dict[str, Any] = {"shape": (1, vocab), "step": 12, "columns": words}
    return [
        final,
        Matrix("w_u", "W_U", table, (d_model, vocab), 12, columns=words, digits=digits),
        Matrix(
            "logits",
            "scores",
            logits[None, best],
            operation="product",
            sources=["final", "w_u"],
            phrase="the score of {column}",
            colour="accent",
            digits=1,
            **common,
        ),
        Matrix(
            "guess",
            "guess",
            followed.probabilities[None],
            operation="softmax",
            sources=["logits"],
            phrase="{column}",
            colour="shares",
            **common,
        ),
    ]
