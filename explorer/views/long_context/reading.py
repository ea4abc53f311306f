"""The passage that the block-recurrent model reads, in the two views that follow its state."""

from functools import partial

from explorer.models.interface import Model
from explorer.views.common.passages import choose_sentences, read_passage
from explorer.views.common.texts import choose_source
from explorer.views.long_context.analysis.state_blocks import Blocks, step_through
from explorer.views.page import Page

MODEL = "block-recurrent"
LONGEST = 4095  # And the start token.


def choose_ids(page: Page, model: Model) -> list[int]:
    source = choose_source(page, sample="topics")
    with page.popover():
        text = choose_sentences(page, source.corpus, count=40)
    return read_passage(page, model, text, limit=LONGEST).ids


def read_blocks(page: Page, model: Model, ids: list[int]) -> Blocks:
    return page.compute(("blocks", *ids), partial(step_through, model, ids))
