"""What only a browser shows of the map of passages."""

import csv
import re

from playwright.sync_api import expect

import explorer
from explorer import bundled


def test_a_dot_is_read_and_chosen_and_a_box_is_listed_and_exported(tab):
    page = tab.open("sentences?passage=79")
    canvas = page.locator(".map canvas")
    panel = explorer.figure("/sentences").panels[0]

    def pixel_of(dot):
        box = canvas.bounding_box()
        unit = 0.45 * min(box["width"] / panel.extent[0], box["height"] / panel.extent[1])
        x, y = panel.xy[dot].tolist()
        return box["x"] + box["width"] / 2 + unit * x, box["y"] + box["height"] / 2 + unit * y

    page.mouse.move(*pixel_of(20))
    expect(page.locator(".map .tip")).to_contain_text(panel.texts[20])
    page.mouse.click(*pixel_of(20))
    tab.expect_address(passage="20")
    nearest = explorer.figure("/sentences?passage=20").panels[0].near[0]
    expect(page.locator(".list button").first).to_contain_text(panel.texts[nearest])

    x, y = pixel_of(20)
    page.get_by_role("button", name="Select", exact=True).click()
    page.mouse.move(x - 30, y - 30)
    page.mouse.down()
    page.mouse.move(x + 30, y + 30, steps=3)
    page.mouse.up()
    save = page.get_by_role("button", name="Selection")
    expect(save).to_be_visible()
    tab.expect_heading(re.compile(r"sentences? selected"))
    listed = page.locator(".list > button [dir=auto]").all_text_contents()
    with page.expect_download() as download:
        save.click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        assert [row["text"] for row in csv.DictReader(file)] == listed
    assert panel.texts[20] in listed
    assert len(listed) < len(bundled.sample("topics").lines) / 2
