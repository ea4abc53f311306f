"""What the figures draw, save and answer to, in Chromium."""

import csv
import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.test_app import point


def save(page, kind):
    if not page.get_by_role("dialog").count():
        page.get_by_role("button", name="Save", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name=re.compile(f"as {kind}$")).first.click()
    return download.value.path().read_bytes()


def tables(page):
    parts = save(page, "CSV").decode("utf-8-sig").split("\r\n\r\n")
    return [list(csv.reader(io.StringIO(part))) for part in parts]


def svg_text(page):
    return " ".join(ElementTree.fromstring(save(page, "SVG")).itertext())


def test_every_weight_in_the_browser_equals_the_traces(tab, gpt):
    name, *rows = tables(tab.open("attention?layer=2&head=3"))[0]
    assert name == ["Layer 2, head 3"]
    attention = gpt.trace(tab.page.get_by_label("Sentence", exact=True).input_value()).maps["self"]
    drawn = np.array([[float(cell or "nan") for cell in row[1:]] for row in rows[1:]])
    np.testing.assert_allclose(
        drawn, np.where(attention.mask, np.nan, attention.weights[2, 3]), atol=1e-6
    )


def test_a_saved_figure_has_its_caption_and_markup_stays_text(tab):
    page = tab.open("tokens?source=topics&text==SUM(A1)+<script>x</script>+**b**&merges=7")
    text = svg_text(page)
    assert re.search("Model: vocab.*Text: Sample: twelve topics. Seed: 0.*merges=7", text)
    assert "<script>x</script>" in text
    assert not [cell for table in tables(page) for row in table for cell in row if cell[:1] == "="]
    picture = np.asarray(Image.open(io.BytesIO(save(page, "PNG"))).convert("L"))
    assert picture.shape[1] > 2000
    assert 0.005 < (picture < 100).mean() < 0.5


@pytest.mark.parametrize(
    ("path", "title"), [("why", "Guesses"), ("self-attention?view=softmax", "Scores")]
)
def test_advice_to_click_or_drag_is_left_out_of_a_saved_picture(tab, path, title):
    text = svg_text(tab.open(path))
    assert title in text
    assert not re.search("Click|Drag", text)


def test_a_chart_is_saved_with_its_numbers(tab):
    page = tab.open("translation?view=length")
    assert re.search("BLEU.*Model: .*translator", svg_text(page))
    assert "BLEU" in tables(page)[0][1][2]


def test_a_cell_opens_its_working_by_keyboard_in_the_head_that_was_stepped_to(tab):
    page = tab.open("attention?view=heatmap&layer=0&head=0&walk=heads")
    page.keyboard.press("ArrowRight")
    page.get_by_role("img", name="The chosen head's weights").focus()
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    tab.expect_heading("Layer 0, head 1. Click any cell")
    tab.expect_address(tab="cell", key="1")
    page.get_by_role("tab", name="Heads").click()
    tab.expect_text(".notice", "Layer 0, head 1")


def test_a_board_steps_in_the_browser_and_its_link_restores_the_step(tab):
    page = tab.open("training?view=update")
    before = len(tab.sent)
    for _ in range(5):
        page.keyboard.press("PageDown")
    tab.expect_address(step="5")
    assert len(tab.sent) == before
    tab.reload()
    expect(page.locator("output")).to_have_text("Update 1: loss")


@pytest.mark.thorough
def test_a_brushed_selection_is_projected_afresh(tab):
    page = tab.open("map?method=pca&size=500")
    page.get_by_role("button", name="Select", exact=True).click()
    canvas = page.locator(".map canvas")
    canvas.hover(position=point(canvas, 0.4, 0.4))
    page.mouse.down()
    canvas.hover(position=point(canvas, 0.6, 0.6))
    page.mouse.up()
    tab.expect_text(".message", re.compile(r"\d\d+ words projected afresh"))
    page.get_by_role("button", name="Show all words").click()
    expect(canvas).to_have_attribute("aria-label", re.compile(r"A map of 5\d\d words"))


@pytest.mark.thorough
def test_exported_vectors_can_be_uploaded_again(tab):
    page = tab.open("map?view=files&model=tiny-gpt")
    with page.expect_download() as download:
        page.get_by_role("button", name="word2vec binary").click()
    file = {
        "name": "mine.bin",
        "mimeType": "text/plain",
        "buffer": download.value.path().read_bytes(),
    }
    page.locator("input[type=file]").set_input_files(file)
    tab.expect_text("table.facts", "mine.bin, as word2vec binary")


def test_a_box_that_comes_back_in_another_tab_shows_its_value(tab):
    page = tab.open("compare?word=river")
    page.get_by_role("tab", name="Where they disagree most").click()
    tab.expect_address(view="disagree")
    expect(page.get_by_label("Word", exact=True)).to_have_count(0)
    page.get_by_role("tab", name="In one picture").click()
    tab.expect_address(view="aligned")
    expect(page.get_by_label("Word", exact=True)).to_have_value("river")
