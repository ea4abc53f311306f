"""What stands around a figure while a task is open. `lessons/holding_back.py` does the figure."""

from collections.abc import Mapping
from dataclasses import replace

from explorer.errors import InputError
from explorer.figures import blocks, safe
from explorer.figures.blocks import Block
from explorer.figures.figure import Figure
from explorer.lessons import holding_back
from explorer.views.layout import Control, Download, Layout, Link, Message, Part, ProgressBar
from explorer.views.page import Page
from explorer.views.params import ChoiceParam, FlagParam
from explorer.visits.homework import OpenTask

HELD_MATHS = "The maths is held back while this task is open."
NO_PICTURE = "The picture would show the answer, so it is held back while this task is open."
LONGEST_SETTING = 400


def hold_back(page: Page, figure: Figure | None, task: OpenTask) -> Figure | None:
    """The page keeps only what may be shown. A view that refused or is waiting has no figure."""
    layout, page.layout = page.layout, Layout()
    try:
        held = figure and holding_back.hold_back(figure, task.step)
    except InputError as error:
        page.warn(safe.sentences(str(error), "Tell your lecturer."))
        held = None
    if not task.is_fixed:
        page.layout = _without_conclusions(layout)
        return held and replace(held, maths=[HELD_MATHS])

    page.settings = dict(held.settings) if held else {}
    page.passages.clear()  # No token is chosen by the address, so none follows an edit.
    page.layout.above += _settings_in_words(layout, page.settings)
    for part in layout.above:
        if isinstance(part, ProgressBar):
            page.layout.above.append(part)
        elif isinstance(part, Message) and (part.is_problem or not figure):
            page.layout.above.append(replace(part, buttons=()))
    if held and not held.frames:
        page.tell(NO_PICTURE)
    return held and replace(held, maths=[HELD_MATHS])


def _without_conclusions(layout: Layout) -> Layout:
    """Under the picture, small print comments on it. Quoted lines and tables are its evidence."""

    def kept(parts: list[Part], *, is_under: bool = False) -> list[Part]:
        return [
            part
            for part in parts
            if not isinstance(part, Download | Link) and not (is_under and _is_comment(part))
        ]

    return replace(
        layout,
        controls=kept(layout.controls),
        popovers={label: kept(parts) for label, parts in layout.popovers.items()},
        below=kept(layout.below, is_under=True),
        foot=kept(layout.foot, is_under=True),
    )


def _is_comment(part: Part) -> bool:
    return isinstance(part, Block) and part.markup.startswith('<p class="caption"')


def _settings_in_words(layout: Layout, shown: Mapping[str, str]) -> list[Block]:
    """The controls' values are inputs, so they stay in sight."""
    controls: dict[str, Control] = {}  # One parameter may have a second control, under "More".
    for part in layout.parts:
        if isinstance(part, Control):
            controls.setdefault(part.param.name, part)
    told = [
        safe.fill("{}: <b>{}</b>", control.param.label, _value_of(control))
        for control in controls.values()
        if shown.get(control.param.name)
    ]
    return [blocks.paragraph(safe.join(told, " · "), style="given")] if told else []


def _value_of(control: Control) -> str:
    param = control.param
    if isinstance(param, FlagParam):
        return "on" if control.value else "off"
    if isinstance(param, ChoiceParam):
        return param.options.get(control.value, str(control.value))
    return safe.shorten(param.format(control.value), LONGEST_SETTING)
