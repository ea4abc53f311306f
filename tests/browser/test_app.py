"""The app as a visitor meets it, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from explorer import bundled
from explorer.views.home.experiments import SENTENCE

INK = """canvas => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height)
    .data.filter((value, index) => index % 4 === 3 && value).length"""


def point(canvas, across, down):
    box = canvas.bounding_box()
    return {"x": across * box["width"], "y": down * box["height"]}


def test_changing_the_name_moves_the_arc_and_the_guess(tab):
    page = tab.open("")
    tab.expect_text(".notice", re.compile("to ·Lily.*expects ·Lily"))
    sentence = SENTENCE.replace("Lily", "Sam")
    page.get_by_label("Sentence").fill(sentence)
    tab.expect_text(".notice", re.compile("to ·Sam.*expects ·Sam"))
    tab.expect_address(text=sentence)


def test_three_changes_in_a_row_leave_the_page_as_a_reload_draws_it(tab):
    """They come as patches, unless the machine is slow. `tests/ui/test_sending.py` has when."""
    page = tab.open("map")
    for word in ("river", "seven", "river"):
        page.get_by_label("Find a word").fill(word)
        page.keyboard.press("Enter")
        tab.expect_text(".notice", f"nearest to {word}")
        tab.expect_address(word=word)
    parts = page.locator(".notice, .list, [class*=st-key-view-] .stHtml")
    patched = parts.all_inner_texts()
    tab.reload()
    expect(parts).to_have_text(patched, use_inner_text=True)


def test_stepping_and_hovering_stay_in_the_browser_and_the_link_restores_them(tab, gpt):
    page = tab.open("attention?token=2&layer=0&head=0")
    before = len(tab.sent)
    for key in ("ArrowRight", "PageDown", "PageDown", "ArrowLeft"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Heat map").click()
    page.get_by_role("button", name="By head").click()
    page.keyboard.press("ArrowRight")
    canvas = page.get_by_role("img", name="The chosen head's weights")
    canvas.hover(position=point(canvas, 0.3, 0.8))

    tip = page.locator(".tip:visible").inner_text()
    query, key, weight = re.fullmatch(r".*\((\d+)\) → .*\((\d+)\)\nweight (.*)", tip).groups()
    weights = (
        gpt.trace(page.get_by_label("Sentence", exact=True).input_value()).maps["self"].weights
    )
    assert float(weight) == pytest.approx(weights[0, 1, int(query), int(key)], abs=1e-4)
    tab.expect_address(token="4", head="1", view="heatmap", walk="heads")
    assert len(tab.sent) == before

    page.get_by_role("button", name="Lines").click()
    canvas.click(position=point(canvas, 0.1, 0.97))
    tab.expect_address(token="11")
    notice = page.locator(".notice").inner_text()
    tab.reload()
    expect(page.locator(".notice")).to_have_text(notice)


def test_a_step_survives_other_controls_but_yields_to_an_experiment(tab):
    page = tab.open("masks?token=4&stage=scores")
    page.keyboard.press("ArrowRight")
    tab.expect_text("output", "Scale the scores")
    page.get_by_role("tab", name="Why mask at all?").click()
    tab.expect_text(".notice", "One pass made")
    page.get_by_role("tab", name="Step by step").click()
    tab.expect_text("output", "Scale the scores")
    tab.expect_address(token="4", stage="scale", view="steps")

    page.get_by_text("The maths").click()
    expect(page.locator(".katex-display").last).to_contain_text("loss}_{4}")
    page.get_by_role("button", name="Take the mask away").click()
    tab.expect_text("output", "What each token sees")
    tab.expect_address(mask="bidirectional", token=None, stage=None)


def test_heads_are_chosen_and_overlaid_from_the_thumbnails(tab):
    page = tab.open("attention")
    tab.expect_text(
        ".notice", "Layer {}, head {}".format(*bundled.known_head("tiny-gpt", "induction"))
    )
    thumbnails = page.get_by_role("img", name="Thumbnails")
    thumbnails.click(position=point(thumbnails, 0.18, 0.9))
    tab.expect_text(".notice", "Layer 3, head 0")
    thumbnails.click(position=point(thumbnails, 0.18, 0.18), modifiers=["Shift"])
    tab.expect_address(layer="3", head="0", overlay="0", view="lines")


def test_the_map_zooms_pans_and_answers_a_click(tab):
    page = tab.open("map?word=violin")
    canvas = page.locator(".map canvas")
    canvas.hover()
    expect(page.locator(".tip:visible")).to_contain_text("violin")
    page.get_by_role("button", name="Whole map").click()
    tab.expect_address(camera="0,0,1")
    tab.reload()
    canvas.hover()
    page.mouse.wheel(0, -300)
    page.wait_for_url(re.compile(r"camera=[^&]*,2(&|$)"))
    page.mouse.down()
    canvas.hover(position=point(canvas, 0.6, 0.5))
    page.mouse.up()
    page.wait_for_url(re.compile(r"word=violin.*camera=-0\.\d"))

    canvas.focus()
    page.keyboard.press("ArrowRight")
    word = page.locator(".tip:visible").inner_text().split("\n")[0]
    page.keyboard.press("Enter")
    tab.expect_heading(f"Nearest to {word}")


def test_clicking_a_cell_shows_its_arithmetic(tab):
    page = tab.open("positions?length=4&width=3&position=0&column=0")
    canvas = page.locator(".stage canvas")
    canvas.click(position=point(canvas, 0.5, 0.92))
    tab.expect_text(".katex-display", "-0.98999")
    tab.expect_address(position="3", column="1")


def test_presenter_mode_enlarges_the_type_in_figures_too(tab):
    page = tab.open("")
    bars = page.get_by_role("img", name="likeliest next tokens")
    height = bars.bounding_box()["height"]
    page.get_by_text("Presenter").click()
    expect(bars).to_have_css("height", f"{1.25 * height:g}px")
    tab.expect_address(presenter="1")


def test_back_returns_to_the_last_page_as_it_was(tab):
    page = tab.open("?text=Sue+ran")
    page.get_by_role("button", name="Use your text").click()
    tab.expect_text("h1", re.compile("^Your text$"))
    page.go_back()
    tab.expect_text("h1", "Attention Explorer")
    expect(page.get_by_label("Sentence")).to_have_value("Sue ran")
