"""The parts that every page is made of, in the order in which they appear."""

import inspect
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import streamlit as st

from explorer.errors import InputError
from explorer.ui import address, controls, safe, sheet
from explorer.ui.experiments import Experiment
from explorer.ui.safe import Html

if TYPE_CHECKING:
    import altair as alt

# Parameters that only move the eye, and so leave an experiment standing.
LOOKING = ("step", "token", "stage", "camera", "cluster")


def header(title: str, lede: str) -> None:
    with st.container(key="header", gap=None):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.title(title, anchor=False)
            controls.switch("Presenter", address.PRESENTER)
            sheet.current().corner = st.container(key="address", width=controls.rem(3.9))
        if not sheet.current().above:  # A lesson has its own words.
            write(safe.fill('<p class="lede">{}</p>', Html(lede)))
        sheet.current().top = st.container()
    if address.current().values.get("source") == "upload" and "upload" not in st.session_state:
        message(
            "This link was made on an uploaded text, and uploads do not travel with links. "
            "Load the same file under Start › Your text; until then, this is an example."
        )


def write(content: Html) -> None:
    st.html(content.markup)


def caption(template: str, *values: object) -> None:
    write(safe.fill('<p class="caption">{}</p>', safe.fill(template, *values)))


def message(content: str | Html, kind: Literal["note", "problem"] = "note") -> None:
    role = "alert" if kind == "problem" else "status"
    write(safe.fill('<p class="message {}" role="{}">{}</p>', kind, role, content))


def notice(template: str, *values: object) -> None:
    """A sentence or two, computed from what is on screen."""
    write(safe.fill('<p class="notice">{}</p>', notice_of(safe.fill(template, *values))))


def notice_of(sentence: Html) -> Html:
    return safe.fill("<b>What to notice</b> {}", sentence)


def table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    def line(tag: str, cells: Sequence[object]) -> Html:
        inner = safe.join([safe.fill(f"<{tag}>{{}}</{tag}>", cell) for cell in cells])
        return safe.fill("<tr>{}</tr>", inner)

    body = safe.join([line("td", cells) for cells in rows])
    write(safe.fill('<table class="facts">{}{}</table>', line("th", headings), body))


def excerpts(lines: Sequence[Sequence[tuple[str, bool]]], reach: int = 50) -> None:
    """Lines in pieces, of which some are marked. A long line is cut around its first mark."""
    paragraphs = []
    for pieces in lines:
        first = next((index for index, (_, marked) in enumerate(pieces) if marked), 0)
        start, stop = max(first - reach, 0), first + reach
        shown = [
            safe.fill("<mark>{}</mark>" if marked else "{}", safe.shorten(piece))
            for piece, marked in pieces[start:stop]
        ]
        ends = "…" * (start > 0), "…" * (stop < len(pieces))
        template = '<p class="excerpt" dir="auto">{1}{0}{2}</p>'
        paragraphs.append(safe.fill(template, safe.join(shown), *ends))
    if paragraphs:
        write(safe.join(paragraphs))


def chart(
    figure: "alt.Chart | alt.LayerChart",
    description: str,
    *,
    height: float = 21,
    square: bool = False,
) -> None:
    """Draw an Altair chart, in the page's ink and type size."""
    from altair.utils.schemapi import disable_debug_mode

    disable_debug_mode()  # Or each part of each later chart is checked as it is made.
    size = controls.rem(0.95)
    guides: dict[str, Any] = {
        "labelFontSize": size,
        "titleFontSize": size,
        "titleFontWeight": 400,
        "labelLimit": 0,
    }
    guides |= {"labelColor": "currentColor", "titleColor": "currentColor"}
    guides |= {"labelPadding": 4, "titlePadding": 6}
    text = {"fontSize": controls.rem(1.05), "color": "currentColor"}
    styled = figure.configure(axis=guides, legend=guides, text=text, padding=6)
    pixels = round(16 * height)
    charts = sheet.current().charts
    charts[description] = tables_of(figure)
    width: int | Literal["stretch"] = pixels if square else "stretch"
    with st.container(key=f"chart-{list(charts).index(description)}"):
        # Checking a chart against Vega-Lite's schema takes longer than all the rest of a page.
        spec = styled.to_dict(validate=False)
        spec["config"].pop("view", None)  # Altair's default size.
        st.vega_lite_chart(spec=spec, width=width, height=pixels, alt=description)


def tables_of(figure: "alt.Chart | alt.LayerChart") -> list[list[list[Any]]]:
    """The numbers behind a chart and its layers, each table with its headings first."""
    frames: dict[int, Any] = {
        id(each.data): each.data for each in [figure, *figure._get("layer", [])]
    }
    tables = [
        json.loads(each.to_json(orient="split", double_precision=15))
        for each in frames.values()
        if hasattr(each, "columns")
    ]
    return [[table["columns"], *table["data"]] for table in tables]


def try_this(experiments: Sequence[Experiment]) -> None:
    """Each button sets up the whole page. Its claim shows for as long as that set-up stands."""
    here = address.current()
    with st.container(horizontal=True, vertical_alignment="center", key="try-this"):
        st.markdown("**Try this**", width="content")
        for each in experiments:
            st.button(each.label, on_click=here.replace, args=[each.address()])
    for each in experiments:
        changed = {name for name, _ in each.address().items() ^ here.values.items()}
        if changed <= {*address.EVERYWHERE, *LOOKING} - set(each.settings):
            message(each.claim)


def maths_is_open() -> bool:
    return bool(st.session_state.get("maths"))


def folds(maths: Callable[[], object], *functions: Callable[..., object]) -> None:
    """The formula with the current numbers in it, and the source that computed the picture."""
    with st.expander("The maths", key="maths", on_change="rerun"):
        if maths_is_open():
            maths()
    with st.expander("The code", key="code", on_change="rerun"):
        for function in functions if st.session_state.get("code") else ():
            st.caption(f"`{function.__module__.replace('.', '/')}.py`")
            st.code(inspect.cleandoc("\n" + inspect.getsource(function)), language="python")


@dataclass(frozen=True)
class Folds:
    """A view's folds, for its page to draw at the foot."""

    maths: Callable[[], object]
    functions: Sequence[Callable[..., object]]

    def show(self) -> None:
        folds(self.maths, *self.functions)


def views(
    tabs: Mapping[str, tuple[str, Callable[[], Folds | None]]], resets: Sequence[str] = ("step",)
) -> Folds:
    """Tabs of (label, view), by id. A refusal stays inside its tab, and the page goes on."""
    param = address.choice("view", {name: label for name, (label, _) in tabs.items()})
    name, panel = controls.tabs(param, resets=controls.named(resets))
    with panel:
        try:
            drawn = tabs[name][1]()
        except InputError as error:
            drawn = None
            message(str(error), "problem")
    return drawn or Folds(lambda: caption("There is nothing to work out yet."), [])
