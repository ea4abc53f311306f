"""Self-attention step by step, on the toy, on tiny-gpt or on a model that was trained here."""

from explorer.figures.figure import Figure
from explorer.views.common.flow.steps import flow_figure
from explorer.views.page import Page
from explorer.views.self_attention.controls import choose_model_and_head


def flow(page: Page) -> Figure:
    chosen = choose_model_and_head(page)
    count = len(chosen.ids)
    token = page.index("token", "The followed word", count=count, default=count - 1)
    trace = chosen.model.trace_ids(chosen.ids)
    figure = flow_figure(chosen.model, trace, layer=chosen.layer, head=chosen.head, token=token)
    page.step(len(figure.frames))
    return figure
