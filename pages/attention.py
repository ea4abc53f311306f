"""What does each head look at?"""

import streamlit as st

from explorer.ui import address, controls, parts, passages, shelf
from explorer.ui.experiments import attention as examples
from explorer.ui.views import head_tools, heads

# Each view, and the most tokens that it reads at a time.
VIEWS = {
    "heads": (heads.show_heads, 512),
    "cell": (heads.show_cell, 512),
    "finder": (head_tools.show_finder, 32),
    "off": (head_tools.show_off, 48),
    "two": (head_tools.show_two, 32),
    "geometry": (head_tools.show_geometry, 32),
}

parts.header(
    "Attention heads",
    "In each <i>head</i>, every token shares 100% of its attention among the tokens that it can "
    "see. Hover over a token to isolate it, and click to pin it.",
)
tab, panel = controls.tabs(heads.TAB, resets=controls.named(["start"]))
with panel:
    if tab == "timelapse":
        folds = head_tools.show_timelapse()
    else:
        show, limit = VIEWS[tab]
        row, choice = controls.row(), shelf.parameter()
        chosen = shelf.take(choice)
        family, second = chosen.model.family, ""
        with row:
            example = (examples.OFF_SENTENCES if tab == "off" else examples.HEADS_SENTENCES)[family]
            text, sentences = example, 2 if tab in ("heads", "cell") else 1
            if tab != "finder":
                text = passages.choose_text(
                    example, sentences=sentences, short=sentences == 1, unfinished=tab == "off"
                )
            extra = st.container(horizontal=True, width="content", vertical_alignment="bottom")
            shelf.front_buttons(choice)
            with controls.more():
                shelf.full_menu(choice)
                heads.options(family)
                if family == "encoder":
                    second = controls.text("A second sentence", address.text("second", ""))
        passage = passages.read(chosen.model, text, limit, second)
        folds = show(heads.Focus.on(chosen, passage, extra))
        passage.explain()
parts.try_this(examples.HEADS)
folds.show()
