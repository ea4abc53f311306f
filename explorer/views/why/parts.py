"""The lead as a waterfall: the embedding, then each layer's heads and MLP, one after another."""

from functools import partial

import numpy as np

from explorer.analysis.direct_shares import DirectShares, direct_shares, read_out, through_norm
from explorer.attention.head_scores import ranked
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Click, Text
from explorer.figures.safe import Html
from explorer.views.common.formulas import Maths
from explorer.views.common.heads import Head, name_of, read_head
from explorer.views.page import Page
from explorer.views.why.controls import Asked, choose_question
from explorer.views.why.guesses import define_difference, guess_bars
from explorer.views.why.link import link_to_head
from explorer.views.why.panels.waterfall import Stair, Waterfall

ABOUT_THE_PARTS = (
    "An MLP is the small network that follows a layer's heads, and works on each token alone. The "
    "biases are constants that the model adds, such as a liking for common words."
)
CANNOT_SHOW = (
    "What this cannot show: what a part does through later layers. A head that only passes news "
    "to another head has a share near 0, and an MLP gets the credit for whatever it makes of what "
    "the heads fetched. “Swap and see” finds such heads."
)


def which_parts(page: Page) -> Figure:
    asked = choose_question(page)
    question = asked.question
    shares = page.compute(
        ("direct shares", asked.picked.name, question),
        partial(direct_shares, asked.model, question),
    )
    opened = read_head(page, shares.heads.shape, usual=ranked(shares.heads)[0])
    with page.below():
        page.add(link_to_head(page, opened, text=question.text, token=asked.position))

    panels = [waterfall(shares, opened), opened_head(asked, shares, opened)]
    return Figure(
        [Frame([guess_bars(asked), panels], describe(asked, shares))],
        notes=[ABOUT_THE_PARTS, CANNOT_SHOW],
        maths=[*define_difference(asked, shares.difference), *work_out(shares)],
        code=[direct_shares, through_norm, read_out],
    )


def waterfall(shares: DirectShares, opened: Head) -> Waterfall:
    stairs = [Stair("Embedding", shares.embedding, "other")]
    for layer, row in enumerate(shares.heads.tolist()):
        for head, share in enumerate(row):
            stairs.append(Stair(name_of((layer, head)).capitalize(), share, "head", layer, head))
        stairs.append(Stair(f"Layer {layer}, MLP", float(shares.mlps[layer]), "mlp", layer))
    stairs.append(Stair("Biases", shares.biases, "other"))

    # A click on any other stair leaves the same head open.
    heads = [(each.layer, each.head) if each.kind == "head" else opened for each in stairs]
    return Waterfall(
        stairs,
        total=shares.difference,
        chosen=[(each.layer, each.head) for each in stairs].index(opened),
        title="What each part adds to A's lead, or takes from it",
        hint="Click a head to open it",
        clicks=[Click("layer", [at[0] for at in heads]), Click("head", [at[1] for at in heads])],
        width=56,
        height=3,
    )


def opened_head(asked: Asked, shares: DirectShares, opened: Head) -> Text:
    attention = asked.trace.maps["self"]
    share = safe.number(shares.heads[opened], digits=2)
    return Text(
        safe.visible_all(attention.key_tokens),
        attention.weights[(*opened, asked.question.position)],
        quantity="weight",
        chosen=asked.position,
        title=f"{name_of(opened).capitalize()} adds {share}. In it, {asked.asker} looks here:",
        largest=1.7,
        width=56,
    )


def describe(asked: Asked, shares: DirectShares) -> Html:
    order = ranked(shares.heads)
    most, least = order[0], order[-1]
    sums = safe.fill(
        "The parts add up to the lead of {comparison}, <b>{total}</b>. The heads give {heads}, "
        "the MLPs {mlps}, and the embedding and biases {rest}.",
        comparison=asked.comparison,
        total=safe.number(shares.difference, digits=2),
        heads=safe.number(shares.heads.sum(), digits=2),
        mlps=safe.number(shares.mlps.sum(), digits=2),
        rest=safe.number(shares.embedding + shares.biases, digits=2),
    )
    findings = []
    if shares.heads[most] >= 0.005:
        findings.append(f"{name_of(most)} adds most ({safe.number(shares.heads[most], 2)})")
    if shares.heads[least] <= -0.005:
        findings.append(f"{name_of(least)} takes most away ({safe.number(shares.heads[least], 2)})")
    if not findings:
        return safe.sentences(sums, "No head adds anything directly.")
    return safe.sentences(sums, f"Among the heads, {', and '.join(findings)}.")


def work_out(shares: DirectShares) -> Maths:
    terms = {
        "embedding": shares.embedding,
        "heads": np.sum(shares.heads),
        "MLPs": np.sum(shares.mlps),
        "biases": shares.biases,
    }
    written = " + ".join(
        rf"\underbrace{{{share:.3f}}}_{{\text{{{name}}}}}" for name, share in terms.items()
    )
    return [
        "Each part adds a vector v to the stream. Its share is that vector, sent through the last "
        "norm with the real pass's scale σ, times the difference of the two output rows u. (An "
        "RMS norm takes no mean away. In BERT, v goes through every later norm in this way.)",
        Latex(r"\text{share} = \left(\frac{v - \bar v}{\sigma} \odot g\right) \cdot (u_A - u_B)"),
        "Here g is the norm's gain. The shares add up to the lead:",
        Latex(f"{written} = {shares.total:.3f}"),
    ]
