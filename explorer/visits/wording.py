"""What every host says in the same words."""

from collections.abc import Mapping
from functools import cache

from explorer.figures import blocks
from explorer.figures.safe import Html
from explorer.lessons import glossary
from explorer.views import spec

PASTED = "Pasted text"  # In place of a file's name.
GUESS = "(guess)"  # In a menu of encodings or columns.
NO_MATHS = "There is nothing to work out yet."
LINK_TO_AN_UPLOAD = (
    "This link was made on an uploaded text, and uploads do not travel with links. "
    "Until you load the same file, this is an example."
)
TASK_ON_AN_UPLOAD = "This task is on a text of your own. Until you load one, this is an example."
WHAT_IS_FORGOTTEN = (
    "This removes your uploads and models, your report and homework, your guesses and scores, and "
    "all that you have typed, in every tab. It cannot be undone."
)


def without_upload(values: Mapping[str, str]) -> str:
    """For an address that asks for an upload which is not there."""
    return TASK_ON_AN_UPLOAD if "task" in values and "paused" not in values else LINK_TO_AN_UPLOAD


@cache
def lede_of(path: str) -> Html:
    """The sentence under a page's title, with the meanings of its terms."""
    return blocks.paragraph(glossary.marked(Html(spec.load(path).lede), path), style="lede")
