"""What each token's prediction loses when the recurrent state is wiped or frozen."""

from functools import partial

import numpy as np

from explorer import bundled
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.named_curves import Curve, NamedCurves
from explorer.figures.panels import Click, Text
from explorer.figures.safe import Html, Sentence
from explorer.models.long.decoder import LongDecoder
from explorer.views.long_context.analysis.state_blocks import Tampering, count_blocks, tamper
from explorer.views.long_context.reading import MODEL, choose_ids, read_blocks
from explorer.views.page import Page

WAYS = {"wipe": "Wipe", "freeze": "Freeze"}
DONE = {"wipe": "wiped", "freeze": "frozen"}
NEXT_TO_NOTHING = 0.01  # As a share of the usual loss.
LEAST_SHOWN = 0.005  # One token's extra loss.


def tampering(page: Page) -> Figure:
    model = page.model(MODEL)
    config = bundled.card(MODEL).config
    size = config["window"]
    ids = choose_ids(page, model)
    count = count_blocks(len(ids) - 1, size)
    how = page.buttons("tamper", "State", WAYS)
    at = page.number("block", "At block", 2, least=1, most=max(count - 1, 1))
    if count < 2:
        raise InputError(
            f"The state only matters after the first {size} tokens. Take more sentences, or a "
            "longer text."
        )

    usual = read_blocks(page, model, ids).losses
    result = page.compute(("tampered", how, at, *ids), partial(tamper, model, ids, usual, how, at))

    page.step(count, default=result.first_changed)
    tokens = safe.visible_all(model.labels(ids))[1:]
    frames = [
        Frame(
            [block_means(result, block), shaded_block(result, tokens, block)],
            notice=describe(result, tokens, block),
            label=f"Block {block}",
        )
        for block in range(count)
    ]
    reach = config["layers"] * (size - 1)
    note = f"Even with no state, the model's stack of windows reaches up to {reach} tokens back."
    return Figure(
        frames, notes=[note], maths=[extra_loss_formula(result)], code=[tamper, LongDecoder.read]
    )


def block_means(result: Tampering, block: int) -> NamedCurves:
    means = list(enumerate(result.extra_by_block.tolist()))
    return NamedCurves(
        [Curve.through("extra loss", means, "accent")],
        x_title="block of the text",
        hint="Click a block to open it",
        y_title="Extra loss, or surprise, for each token",
        chosen=block,
        rule=result.block,
        rule_name=f"state {DONE[result.how]}",
        width=24,
        clicks=[Click("step")],
    )


def shaded_block(result: Tampering, tokens: list[str], block: int) -> Text:
    return Text(
        tokens[result.span(block)],
        values=result.extra[result.span(block)],
        quantity="extra loss",
        signed=True,
        limit=max(float(np.abs(result.extra).max()), 0.1),
        title=f"Block {block}: red became harder to guess, blue easier",
        width=26,
    )


def describe(result: Tampering, tokens: list[str], block: int) -> Html:
    opening = f"With the state {DONE[result.how]} at block {result.block},"
    if result.first_changed == len(result.extra_by_block):
        return safe.as_html(
            f"{opening} nothing changes: only a later block would notice, and there is none. "
            "Take more sentences, or an earlier block."
        )
    return safe.sentences(
        opening, change_in_block(result, block), worst_token(result, tokens, block)
    )


def change_in_block(result: Tampering, block: int) -> str:
    if block < result.first_changed:
        return f"block {block} is as it was: block {result.first_changed} is the first to notice."
    usual = float(result.usual[result.span(block)].mean())
    change = float(result.extra[result.span(block)].mean())
    direction = "rises" if change > 0 else "falls"
    amount = f"{abs(change):.3f}" if abs(change) >= 0.001 else "under 0.001"
    verdict = ": next to nothing" if abs(change) < NEXT_TO_NOTHING * usual else ""
    return f"the loss in block {block} {direction} by {amount} a token, from {usual:.2f}{verdict}."


def worst_token(result: Tampering, tokens: list[str], block: int) -> Sentence:
    if block < result.first_changed:
        return ""
    span = result.span(block)
    worst = span.start + int(result.extra[span].argmax())
    if result.extra[worst] < LEAST_SHOWN:
        return "No token becomes noticeably harder to guess."
    return safe.fill(
        "{token} suffers most: it loses {share} of its chance.",
        token=safe.word(tokens[worst]),
        share=safe.percent(1 - float(np.exp(-result.extra[worst]))),
    )


def extra_loss_formula(result: Tampering) -> Latex:
    return Latex(
        r"\text{extra loss} = \ln P(\text{token}) - \ln P_\text{tampered}(\text{token}) "
        rf"\qquad \text{{in all: }} {round(float(result.extra.sum()), 2) + 0:.2f}"
    )
