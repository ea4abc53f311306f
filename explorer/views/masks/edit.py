"""Replace one token, and see whether the rows before it change."""

import numpy as np

from explorer.analysis.masking import EditEffect, MaskChoice, measure_edit, spell_replacement
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Axis, Heat
from explorer.figures.safe import Sentence
from explorer.views.masks.controls import (
    MASKS,
    Setup,
    about_the_head,
    choose_setup,
    functions_behind,
    work_out,
)
from explorer.views.page import Page

NO_MASK = MaskChoice("bidirectional")
LONGEST_HEADING = 9  # Headings slant upward, so a long one takes its room from the rows.


def edit(page: Page) -> Figure:
    setup = choose_setup(page)
    page.new_row()
    position = choose_position(page, setup)
    word = page.text("with", "with", "sleep", live=True)

    pieces = spell_replacement(setup.model, word, position)
    mask = MaskChoice("causal") if setup.mask == NO_MASK else setup.mask
    masked, unmasked = (
        measure_edit(
            setup.model, setup.ids, pieces, position=position, choice=choice, head=setup.head
        )
        for choice in (mask, NO_MASK)
    )

    limit = colour_limit([masked, unmasked], position)
    panels = [
        change_map(masked, mask, position, limit),
        change_map(unmasked, NO_MASK, position, limit),
    ]
    notice = describe(masked, unmasked, mask, position)
    if pieces == [setup.ids[position]]:
        notice = "That is the token which is there already, so nothing changed. Type another."
    return Figure(
        [Frame(panels, notice)],
        notes=[about_pieces(masked.tokens[position], len(pieces)), about_the_head(setup)],
        maths=["This is the sentence before the edit.", *work_out(setup)],
        code=[measure_edit, *functions_behind(setup)],
    )


def choose_position(page: Page, setup: Setup) -> int:
    tokens = safe.visible_all(setup.run.attention.query_tokens)
    places = {str(place): f"{place}: {tokens[place]}" for place in range(1, len(setup.ids))}
    usual = max(len(setup.ids) - 2, 1)
    return int(page.menu("edit", "Replace this token", places, str(usual)))


def colour_limit(effects: list[EditEffect], position: int) -> float:
    """The earlier rows are what the picture is about, so they set the scale."""
    largest = max(float(np.nanmax(np.abs(each.change[:position]))) for each in effects)
    return max(round(largest, 2), 0.01)


def change_map(effect: EditEffect, mask: MaskChoice, position: int, limit: float) -> Heat:
    tokens = safe.visible_all(effect.tokens)
    changed = f"{effect.earlier_rows_changed} of the {safe.count(position, 'earlier row')} changed"
    return Heat(
        effect.change,
        rows=Axis(tokens, "query", colour="query", chosen=position),
        columns=Axis(
            [safe.shorten(token, LONGEST_HEADING) for token in tokens], "key", colour="key"
        ),
        quantity="change in weight",
        signed=True,
        limit=limit,
        key=True,
        title=f"{MASKS[mask.kind]}: {changed}",
    )


def about_pieces(word: str, count: int) -> Sentence:
    if count == 1:
        return ""
    return safe.fill(
        "The model reads {word} as {count} tokens. They are drawn as one, with their columns "
        "added and their rows averaged.",
        word=safe.word(safe.visible(word)),
        count=count,
    )


def describe(masked: EditEffect, unmasked: EditEffect, mask: MaskChoice, position: int) -> Sentence:
    return (
        "Each cell is how much a weight changed; the edited token is boxed. With no mask, the "
        f"edit reached back into {unmasked.earlier_rows_changed} of the "
        f"{safe.count(position, 'row')} before it; "
        f"under the {MASKS[mask.kind].lower()} mask, into {masked.earlier_rows_changed}."
    )
