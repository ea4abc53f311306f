"""The recorded study that two views of this page draw."""

from explorer import bundled
from explorer.analysis.softmax_records import SoftmaxStudy, read_study
from explorer.views.page import Page


def open_study(page: Page) -> SoftmaxStudy:
    page.credit_model("the recorded softmax-study")
    return read_study(bundled.card("softmax-study"))
