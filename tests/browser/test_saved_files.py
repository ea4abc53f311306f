"""Saved figures and lessons, opened from the disk with no network, and figures in JupyterLab."""

import csv
import os
import re
import sys
from urllib.parse import urlencode

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

import app
import explorer
from explorer.figures import cells, saved
from explorer.figures.figure import Figure, Frame
from explorer.figures.point_map import Colouring, PointMap
from explorer.lessons import export
from explorer.views import spec
from scripts import browser
from tests.browser.test_every_view import (
    BESIDE_THE_UPLOAD_BOX,
    NO_PICTURE,
    SMALL_TEXT,
    assert_painted,
)

HOSTILE = "</script><img src=x onerror=alert(1)>"
# Move the pointer over a grid of places in each picture, until a tip shows or the picture changes.
ANSWERS_THE_POINTER = """() => {
  const hasTip = () => [...document.querySelectorAll(".tip")].some((tip) => !tip.hidden);
  for (const mark of document.querySelectorAll(".plot [class*=role-mark] > *")) {
    for (const type of ["pointermove", "mousemove"]) {
      mark.dispatchEvent(new PointerEvent(type, { bubbles: true }));
    }
    if (hasTip()) return true;
  }
  for (const canvas of document.querySelectorAll("canvas")) {
    const [box, before] = [canvas.getBoundingClientRect(), canvas.toDataURL()];
    for (let y = 6; y < box.height; y += 11) {
      for (let x = 6; x < box.width; x += 17) {
        const place = { clientX: box.left + x, clientY: box.top + y };
        canvas.dispatchEvent(new PointerEvent("pointermove", place));
        if (hasTip() || canvas.style.cursor) return true;
      }
    }
    if (canvas.toDataURL() !== before) return true;
  }
  return false;
}"""


@pytest.fixture
def disk(chromium, tmp_path):
    """Opens a page's text as a file. Any request for anything else fails the test."""
    context = chromium.browser.new_context(viewport={"width": 1280, "height": 720}, offline=True)
    page = context.new_page()
    problems = []
    page.on("pageerror", problems.append)
    page.on("dialog", problems.append)
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    own = (tmp_path.as_uri(), "blob:", "data:")
    page.on("request", lambda request: request.url.startswith(own) or problems.append(request.url))

    def open_file(text, ready="[data-drawings]"):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.html"
        saved.write_file(path, text)
        page.goto(path.as_uri())
        page.wait_for_selector(ready, state="attached")
        assert problems == []
        return page

    yield open_file
    context.close()
    assert problems == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def download(page, name):
    with page.expect_download() as saving:
        press(page, name)
    return saving.value.path()


def assert_steps(page):
    scrubber = page.get_by_role("slider", name="Step")
    step = int(scrubber.input_value())
    page.keyboard.press("ArrowLeft" if step else "ArrowRight")
    expect(scrubber).not_to_have_value(str(step))


def figures_of(path):
    page_spec = spec.load(path)
    for view in page_spec.views:
        source = {"source": "topics"} if view.id in SMALL_TEXT else {}
        yield view, explorer.figure(f"/{path}?{urlencode({page_spec.tab_name: view.id, **source})}")


def assert_opens_hovers_and_steps(disk, view, figure):
    page = disk(saved.figure_page(figure))
    expect(page.locator("footer")).to_contain_text(figure.caption)
    if view.id in NO_PICTURE:
        expect(page.locator("table.facts").first).to_be_visible()
        return
    expect(page.locator(".notice")).to_have_text(f"What to notice {figure.notice}")
    if view.id not in BESIDE_THE_UPLOAD_BOX:  # There, a list of the files comes first.
        expect(page.locator("footer")).to_be_in_viewport(ratio=1)
    page.wait_for_function("[...document.querySelectorAll('canvas')].every((c) => c.height)")
    assert_painted(page)
    page.wait_for_function(ANSWERS_THE_POINTER, timeout=10_000)
    if page.locator(".stepper").count():
        assert_steps(page)


@pytest.mark.usefixtures("tiny_chat_model")
def test_every_kind_of_panel_opens_from_a_file_and_hovers_and_steps(disk):
    tried = set()
    for path in app.PATHS:
        for view, figure in figures_of(path):
            scripts = {panel.script for panel in figure.panels}
            if scripts - tried:
                assert_opens_hovers_and_steps(disk, view, figure)
                tried |= scripts
    assert len(tried) > 30


@pytest.mark.thorough
@pytest.mark.usefixtures("tiny_chat_model")
@pytest.mark.parametrize("path", app.PATHS, ids=lambda path: path or "home")
def test_every_view_opens_from_a_file_and_hovers_and_steps(disk, path):
    for view, figure in figures_of(path):
        assert_opens_hovers_and_steps(disk, view, figure)


def test_a_file_saves_again_and_changes_theme_and_keeps_text_as_text(disk):
    weights = np.random.default_rng(0).dirichlet(np.ones(120), 120)
    tokens = [HOSTILE, *map(str, range(119))]
    page = disk(saved.figure_page(explorer.show_attention(weights, tokens, view="heatmap")))
    light = page.locator("canvas").evaluate("canvas => canvas.toDataURL()")
    press(page, "Dark")
    expect(page.locator("html")).to_have_css("background-color", "rgb(18, 17, 26)")
    expect(page.locator(".figure")).to_have_attribute("data-drawings", "2")
    assert page.locator("canvas").evaluate("canvas => canvas.toDataURL()") != light

    press(page, "Save")
    assert download(page, "Save as PNG").read_bytes().startswith(b"\x89PNG")
    assert "<img" not in download(page, "Save as SVG").read_text("utf-8")
    lines = download(page, "Save as CSV").read_text("utf-8-sig").splitlines()
    _name, heading, *rows = csv.reader(lines)
    assert heading[1] == HOSTILE.replace(" ", "·")
    assert np.array([row[1:] for row in rows], float) == pytest.approx(weights, abs=0.000051)


def test_a_notebooks_long_text_opens_every_head_and_marks_what_it_left_out(disk, monkeypatch):
    monkeypatch.setattr(cells, "MOST_BYTES", 200_000)
    weights = np.random.default_rng(0).dirichlet(np.ones(300) / 4, (4, 300))
    figure = cells.lighten(explorer.show_attention(weights, view="heatmap"))
    least = figure.panels[0].least
    page = disk(saved.figure_page(figure))
    press(page, "By head")
    press(page, "Forward")
    box = page.get_by_role("img", name="The chosen head").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator(".tip:visible")).to_contain_text(f"under {least}")

    press(page, "Save")
    lines = download(page, "Save as CSV").read_text("utf-8-sig").splitlines()
    written = np.array([row[1:] for row in csv.reader(lines[2:])])
    is_left_out = written == f"<{least}"
    assert is_left_out.mean() > 0.5
    assert weights[1][is_left_out].max() < least
    assert written[~is_left_out].astype(float) == pytest.approx(weights[1][~is_left_out], abs=6e-5)


def test_the_map_of_vectors_is_searched_and_zoomed_with_no_python(disk):
    vectors = explorer.load_vectors("skipgram")
    page = disk(saved.figure_page(explorer.show_vectors(vectors, limit=3000)))
    box = page.get_by_role("combobox", name="Find a word")
    box.fill("King")
    box.press("Enter")
    expect(page.locator(".list h3")).to_contain_text("Nearest to king")
    page.get_by_role("button", name=re.compile("^queen 0")).click()
    expect(page.locator(".notice")).to_contain_text("The word nearest to queen")
    box.fill(HOSTILE)
    box.press("Enter")
    expect(page.locator(".bar .caption")).to_have_text(f"{HOSTILE} is not on this map.")
    before = page.locator("canvas").evaluate("canvas => canvas.toDataURL()")
    press(page, "Whole map")
    page.wait_for_function(
        "old => document.querySelector('canvas').toDataURL() !== old", arg=before
    )


# The strength of the ink at the middle of each dot, where the whole map is in the picture.
INK_AT = """(canvas, { xy, extent }) => {
  const unit = 0.45 * Math.min(canvas.width / extent[0], canvas.height / extent[1]);
  const pixel = ([x, y]) => [canvas.width / 2 + unit * x, canvas.height / 2 + unit * y];
  return xy.map((at) => canvas.getContext("2d").getImageData(...pixel(at), 1, 1).data[3]);
}"""


def test_a_map_lights_the_dots_that_it_is_given(disk):
    xy = np.array([[-1, -1], [1, -1], [-1, 1], [0, 0]], dtype=float)
    colouring = Colouring("", np.zeros(4, dtype=int), ["all"], [0])
    panel = PointMap(texts=list("abcd"), xy=xy, extent=[1, 1], colouring=colouring, lit=[1, 3])
    figure = Figure([Frame([panel])], settings={"cluster": "-1"})
    canvas = disk(saved.figure_page(figure)).locator(".map canvas")
    inks = canvas.evaluate(INK_AT, {"xy": xy.tolist(), "extent": [1, 1]})
    assert [ink > 100 for ink in inks] == [False, True, False, True]
    assert min(inks) > 0


def test_a_saved_lesson_asks_marks_and_is_walked_by_a_clicker(disk):
    lesson = export.open_lesson("tour")
    page = disk(export.lesson_page(lesson), ready="h1.question")
    press(page, "Tom")
    expect(page.locator("div.guide")).to_contain_text(
        "✗ Not Tom. The answer is Lily. The model says Lily"
    )
    for number, step in enumerate(lesson.steps[:-1], start=1):
        expect(page.locator("header small")).to_contain_text(f"step {number} of")
        page.wait_for_selector("[data-drawings]")
        first, last = step.frames or (0, 0)
        for _ in range(last - first + 1):
            page.keyboard.press("PageDown")
    expect(page.locator("ul.recap li")).to_have_count(len(lesson.steps[-1].recap))
    page.reload()
    press(page, "Report")
    expect(page.get_by_text("It has 0 figures and 1 guess.")).to_be_visible()


def test_save_in_the_app_writes_the_frame_that_is_open(tab, disk):
    page = tab.open(f"masks?{urlencode({'text': HOSTILE})}")
    assert_steps(page)
    sentence = page.locator(".notice").text_content()
    press(page, "Save")
    opened = disk(download(page, "Save as HTML").read_text("utf-8"))
    expect(opened.locator(".notice")).to_have_text(sentence)
    expect(opened.locator("footer")).to_contain_text(HOSTILE)
    expect(opened.get_by_role("heading", level=1)).to_have_text("Masks: Step by step")


def test_a_report_survives_a_reload_and_opens_without_the_app(tab, disk):
    page = tab.page
    page.goto(f"{tab.url}/?lesson=tour&stop=1")
    browser.settle(page, with_figure=False)
    press(page, "dog")
    tab.expect_text("div.guide", "Not dog")
    tab.open("subwords?word=elephantish")
    press(page, "Report")
    page.get_by_role("textbox", name="Your note on this figure").fill(HOSTILE)
    press(page, "Add to my report")
    expect(page.get_by_role("textbox", name="Your note on figure 1")).to_have_value(HOSTILE)

    tab.reload()
    press(page, "Report")
    report = download(page, "Download").read_text("utf-8")
    page.once("dialog", lambda question: question.accept())
    press(page, "Empty it")
    expect(page.get_by_role("button", name="Download", exact=True)).to_have_count(0)

    opened = disk(report, ready="img")
    assert opened.locator("img").evaluate("image => image.decode().then(() => image.width)") > 500
    expect(opened.locator(".note")).to_have_text(f"My note: {HOSTILE}")
    expect(opened.locator("body")).to_contain_text("elephantish")
    expect(opened.get_by_role("row").filter(has_text="Which word comes")).to_contain_text("✗ dog")


def test_a_lesson_is_downloaded_from_the_home_page(tab, disk):
    page = tab.open("")
    page.get_by_role("button", name="Lessons and exercises to keep").click()
    with page.expect_download(timeout=180_000) as saving:
        page.get_by_test_id("stDownloadButton").filter(has_text="five-minute tour").click()
    opened = disk(saving.value.path().read_text("utf-8"), ready="h1.question")
    expect(opened).to_have_title("A five-minute tour")


@pytest.mark.thorough
def test_two_figures_in_jupyterlab_hover_and_step_apart_and_show_again_when_reopened(
    chromium, tmp_path
):
    cell = (
        "import explorer, numpy; explorer.show_attention(numpy.eye(4), list('{}'), view='heatmap')"
    )
    cells = [nbformat.v4.new_code_cell(cell.format(tokens)) for tokens in ("abcd", "wxyz")]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "two.ipynb")
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *("--IdentityProvider.token=test", "--LabApp.expose_app_in_browser=True"),
        *("--LabApp.news_url=None", "--LabApp.extension_manager=readonly"),
        *("--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate", "--port"),
    ]
    folders = {f"JUPYTER_{name}_DIR": str(tmp_path / name) for name in ("CONFIG", "DATA")}
    with browser.serve(command, tmp_path, os.environ | folders) as lab:
        page = chromium.browser.new_page(viewport={"width": 1280, "height": 1700})
        page.set_default_timeout(120_000)
        page.route(lambda url: not url.startswith(lab.url), lambda route: route.abort())
        page.goto(f"{lab.url}/lab/tree/two.ipynb?token=test")
        is_idle = "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus"
        page.wait_for_function(f"{is_idle} === 'idle'")
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        page.evaluate("jupyterapp.commands.execute('docmanager:save').then(() => {})")
        page.reload()

        first, second = (page.locator(".jp-OutputArea iframe").nth(n).content_frame for n in (0, 1))
        first.locator("canvas").hover()
        expect(first.locator(".tip:visible")).to_contain_text("→")
        second.locator("h1").click()
        page.keyboard.press("ArrowLeft")
        expect(second.get_by_role("slider")).to_have_value("2")
        expect(first.get_by_role("slider")).to_have_value("3")
        page.close()
