"""The three bundled translators, which learned from the same pairs and read the same tokens."""

from collections.abc import Sequence

from explorer.attention.trace import Trace
from explorer.views.common.model_picker import PickedModel
from explorer.views.page import Page

FIXED_VECTOR_GRU = "bahdanau-no-attention"
ATTENDING_GRU = "bahdanau"
TRANSFORMER = "translator"


def translate(page: Page, name: str, ids: Sequence[int]) -> Trace:
    return PickedModel(name, page.model(name)).trace(ids)
