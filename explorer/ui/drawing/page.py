"""The anatomy of a page, from top to bottom."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.figures import blocks, safe
from explorer.figures.figure import Latex
from explorer.figures.safe import Html
from explorer.ui import host
from explorer.ui.drawing import controls, experiments, figure, parts, progress, words
from explorer.ui.host import Answer
from explorer.ui.session import address
from explorer.views.layout import Progress
from explorer.views.spec import PageSpec


def draw(spec: PageSpec, *, with_lede: bool) -> None:
    corner = _draw_header(spec, with_lede=with_lede)
    view, panel = controls.draw_tabs(spec)
    with panel:
        answer = host.answer(spec)
        _draw_view(spec, answer)
    experiments.draw(spec.experiments)
    parts.draw_area(answer.layout.foot)
    _draw_maths(answer)
    _draw_code(answer)
    with corner:
        figure.mirror_address(answer, view)


def _draw_header(spec: PageSpec, *, with_lede: bool) -> DeltaGenerator:
    """Returns the place for the Save button."""
    with st.container(key="header", gap=None):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.title(spec.heading or spec.title, anchor=False)
            controls.draw_presenter_switch()
            corner = st.container(key="address", width=controls.pixels(3.9))
        if with_lede:
            words.write(blocks.paragraph(Html(spec.lede), style="lede"))
    return corner


def _draw_view(spec: PageSpec, answer: Answer) -> None:
    layout = answer.layout
    main = st.container()
    if layout.beside:
        side, main = main.columns(2, gap="large")
        with side:
            parts.draw_area(layout.beside)
    with main:
        # Each area has a container, so that a part which comes or goes moves no other.
        with st.container(key=f"controls-{address.open_path() or 'home'}"):
            parts.draw_area(layout.controls, layout.popovers)
        live = [part for part in layout.above if isinstance(part, Progress) and part.live]
        with st.container():
            parts.draw_area([part for part in layout.above if part not in live])
            if answer.formula:
                st.latex(answer.formula.source)
        if live:
            progress.watch(live[0].requests, live[0].doing, lambda: figure.draw(host.answer(spec)))
        else:
            figure.draw(answer)
        parts.draw_area(layout.below)


def _draw_maths(answer: Answer) -> None:
    with st.expander("The maths", key="maths", on_change="rerun"):
        if not st.session_state.get("maths"):
            return
        for part in answer.maths or ["There is nothing to work out yet."]:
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
