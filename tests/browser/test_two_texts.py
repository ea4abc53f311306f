"""What only a browser shows of /two-texts: its two upload boxes, its clicks and its camera."""

import pytest
from playwright.sync_api import expect

from scripts import browser


def text_file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


@pytest.mark.thorough
def test_two_uploads_stand_side_by_side_and_outlast_a_reload(tab):
    page = tab.open("two-texts")
    page.get_by_role("button", name="Upload").first.click()
    boxes = page.locator("input[type=file]")
    boxes.nth(0).set_input_files(text_file("<i>.txt", "The cat purred. The cat slept."))
    tab.expect_address(source="upload")
    browser.settle(page)
    boxes.nth(1).set_input_files(text_file("b.txt", "The cat hissed. It ran."))
    tab.expect_address(source_b="second")

    tab.reload()
    expect(page.locator("cite")).to_have_text(["<i>.txt", "b.txt"])


def test_a_click_on_a_shifted_word_opens_its_lines(tab):
    page = tab.open("two-texts?view=shifts")
    page.locator("[data-figure=board] canvas").click(position={"x": 420, "y": 65})
    tab.expect_address(view="word", word="virus")
    expect(page.locator(".excerpt mark").first).to_have_text("virus")


def test_the_maps_camera_goes_into_the_address(tab):
    page = tab.open("two-texts?view=map")
    page.get_by_role("button", name="Zoom in").click()
    tab.expect_address(camera="0,0,1.7")
