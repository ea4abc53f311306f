"""A word's neighbours from both models in one picture, after turning CBOW's space to fit."""

from explorer.embeddings.comparison import align
from explorer.figures import palette, safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Arrows, Dots, Plane
from explorer.figures.safe import Html
from explorer.views.common.word_spaces import choose_space, find_word
from explorer.views.compare.analysis.alignment import (
    Overlay,
    Rotation,
    fit_alignment,
    overlay_neighbours,
)
from explorer.views.compare.both_models import HOW_THEY_DIFFER, choose_word, loss_of
from explorer.views.page import Page


def aligned(page: Page) -> Figure:
    space = choose_space(page)
    typed = choose_word(page, space)
    cbow = space.models["cbow"].vectors
    skipgram = space.models["skipgram"].vectors
    word = find_word(cbow, typed, space.trained_on)

    alignment = page.compute(("aligned", space.key), lambda: fit_alignment(cbow, skipgram))
    overlay = overlay_neighbours(cbow, skipgram, alignment, word)

    return Figure(
        [Frame([both_neighbourhoods(overlay)], notice=describe(alignment, overlay))],
        notes=[
            f"The rotation (Procrustes) is fitted on the {alignment.fitted_on:,} commonest words, "
            "and the means are theirs. A line joins a word's two dots. Each model's dots are "
            "centred, so a line is no measure of a cosine."
        ],
        maths=loss_of(space),
        code=[align, overlay_neighbours, *HOW_THEY_DIFFER],
    )


def both_neighbourhoods(overlay: Overlay) -> Plane:
    dots = [
        Dots(overlay.fixed[:1], overlay.words[:1], "accent", strong=True),
        Dots(overlay.fixed[1:], overlay.words[1:], palette.MODELS["skipgram"]),
        Dots(overlay.turned, colour=palette.MODELS["cbow"], hollow=True),
    ]
    lines = Arrows.between(overlay.turned, overlay.fixed, head=False, faint=True)
    title = "Filled dots: skip-gram. Hollow: CBOW, turned to fit"
    return Plane(dots, [lines], equal=False, title=title)


def describe(alignment: Rotation, overlay: Overlay) -> Html:
    return safe.fill(
        "As trained, a common word's two vectors have a mean cosine of {before}. Turn one model's "
        "whole space, which changes no neighbour, and it is {after}. Of the words here, {worst} "
        "agrees least, at {cosine}.",
        before=safe.number(alignment.before, 2),
        after=safe.number(alignment.after, 2),
        worst=safe.word(overlay.words[overlay.cosines.argmin()]),
        cosine=safe.number(overlay.cosines.min(), 2),
    )
