"""The anatomy of a page, from top to bottom."""

import streamlit as st

from explorer.figures import blocks, safe
from explorer.figures.figure import Latex
from explorer.ui import host
from explorer.ui.drawing import experiments, figure, header, parts, progress, words
from explorer.ui.live import show_view
from explorer.ui.session import address
from explorer.views.layout import ProgressBar
from explorer.views.spec import PageSpec, View
from explorer.visits import homework, pins
from explorer.visits.answer import Answer, tell_of_missing
from explorer.visits.wording import NO_MATHS


def draw(spec: PageSpec, *, with_lede: bool) -> None:
    view = spec.view_at(address.current().values)
    is_open_task = homework.open_task(address.visit()) is not None
    header.draw(spec, view, with_lede=with_lede and not is_open_task, with_tabs=not is_open_task)
    with st.container(key=f"view-{view.id}"):
        answer = host.answer(spec)
        if pins.follow(address.current(), view.id, answer.counted_tokens):
            answer = host.answer(spec)
        if answer.layout.beside:
            side, main = st.columns(2, gap="large")
            with side:
                parts.draw_area(answer.layout.beside)
            with main:
                _draw_view(spec, view, answer)
        else:
            _draw_view(spec, view, answer)
    with st.container():
        experiments.draw([] if is_open_task else spec.experiments_of(view))
        parts.draw_area(answer.layout.foot)
    _draw_maths(answer)
    _draw_code(answer)
    header.draw_corner(answer, saved_as=spec.title_of(view))


def _draw_view(spec: PageSpec, view: View, answer: Answer) -> None:
    layout = answer.layout
    # Each area has a container, so that a part which comes or goes moves no other.
    with st.container(key=f"controls-{address.open_path() or 'home'}"):
        parts.draw_area(layout.controls, layout.popovers)
    live = [part for part in layout.above if isinstance(part, ProgressBar) and part.live]
    with st.container():
        words.message(tell_of_missing(spec, address.current(), answer))
        parts.draw_area([part for part in layout.above if part not in live])
        if answer.formula:
            st.latex(answer.formula.source)
    if live:
        job = live[0]
        progress.watch(job.requests, job.doing, lambda: _show(spec, view, host.answer(spec)))
    else:
        _show(spec, view, answer)
    parts.draw_area(layout.below)


def _show(spec: PageSpec, view: View, answer: Answer) -> None:
    show_view(spec, view, answer)
    figure.draw(answer, view)


def _draw_maths(answer: Answer) -> None:
    with st.expander("The maths", key="maths", on_change="rerun"):
        if not st.session_state.get("maths"):
            return
        for part in answer.maths or [NO_MATHS]:
            if isinstance(part, Latex):
                st.latex(part.source)
            else:
                words.write(blocks.paragraph(safe.as_html(part)))


def _draw_code(answer: Answer) -> None:
    with st.expander("The code", key="code", on_change="rerun"):
        if not st.session_state.get("code"):
            return
        for code in answer.code:
            st.caption(f"`{code.path}` {code.note}")
            st.code(code.source, language="python")
