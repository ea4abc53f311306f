"""Replace one token, and see whether the rows before it change."""

from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Bars
from explorer.figures.safe import Sentence
from explorer.views.masks.analysis.masking import (
    EditEffect,
    MaskChoice,
    measure_edit,
    spell_replacement,
)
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


def edit(page: Page) -> Figure:
    setup = choose_setup(page, mask_in_front=False)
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

    most = float(max(masked.moved.max(), unmasked.moved.max()))
    panels = [
        moved_bars(masked, f"With the {MASKS[mask.kind].lower()} mask", position, most),
        moved_bars(unmasked, "With no mask", position, most),
    ]
    notice = describe(masked, unmasked, mask, position)
    if pieces == [setup.ids[position]]:
        notice = safe.sentences(
            "That is the token which is there already, so nothing changed.",
            safe.in_app("Type another."),
        )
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
    return int(page.menu("edit", "Replace", places, str(usual), width=9))


def moved_bars(effect: EditEffect, setting: str, position: int, most: float) -> Bars:
    changed = f"{effect.earlier_rows_changed} of {safe.count(position, 'earlier token')} changed"
    return Bars(
        safe.visible_all(effect.tokens),
        effect.moved,
        notes=["the edit" if row == position else "" for row in range(len(effect.tokens))],
        lit=[position],
        most=most,
        title=f"{setting}: {changed}",
        width=24,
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
        "Each bar is how much of a token's attention moved. With no mask, the "
        f"edit reached back into {unmasked.earlier_rows_changed} of the "
        f"{safe.count(position, 'token')} before it; "
        f"under the {MASKS[mask.kind].lower()} mask, into {masked.earlier_rows_changed}."
    )
