"""The sentence that a translator is given."""

from explorer.analysis.written_english import write_out
from explorer.figures import safe
from explorer.views.page import Page


def write_out_for_translator(page: Page, text: str) -> str:
    """The text with its capital and its last mark. If that changes it, the page says so."""
    written = write_out(text)
    if written != text.strip():
        page.remark(
            f"This is read as “{safe.shorten(written, 80)}”, since the translators learned from "
            "sentences that begin with a capital and end with a mark."
        )
    return written
