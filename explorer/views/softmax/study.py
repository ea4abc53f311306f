"""The recorded study that two views of this page draw."""

from explorer import bundled
from explorer.models.output_layers import OBJECTIVES
from explorer.views.page import Page
from explorer.views.softmax.analysis.softmax_records import SoftmaxStudy, read_study

COLOURS = {name: str(number) for number, name in enumerate(OBJECTIVES)}


def open_study(page: Page) -> SoftmaxStudy:
    page.credit_model("the recorded softmax-study")
    return read_study(bundled.card("softmax-study"))
