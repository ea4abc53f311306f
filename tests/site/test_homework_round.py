"""The whole round in a browser: record a sheet, publish it, answer as two students, and mark."""

import csv
import re

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.special import softmax

from explorer import classroom, cli
from explorer.site import builder
from scripts.static_host import serve_folder, settle
from tests.browser.test_editor import PLACE_OF, press
from tests.site.test_browser import Student


@pytest.fixture
def browse(running_chromium):
    """Each call is another person, with a browser of their own."""
    people = []

    def open_browser(url):
        context = running_chromium.new_context(viewport={"width": 1280, "height": 720})
        people.append(Student(context, url, sent=[]))
        return people[-1].page

    yield open_browser
    for person in people:
        person.page.context.close()
    assert [(each.refused, each.errors) for each in people] == [([], [])] * len(people)


def save(page, button, folder):
    with page.expect_download() as saving:
        press(page, button)
    saving.value.save_as(folder / saving.value.suggested_filename)
    return folder / saving.value.suggested_filename


def record(page, url, folder):
    page.goto(f"{url}/self-attention/?view=own&x=1,0;0,1;1,1&step=3")
    settle(page)
    press(page, "Add to my lesson")
    page.get_by_label("Title").fill("Week 3")
    page.get_by_label("What it is for").select_option("hand-in")
    press(page, "Number")
    page.get_by_label("Question", exact=True).fill("What weight does x3 give to itself?")
    press(page, "Click a number in the picture")
    expect(page.get_by_role("button", name="Choose from the tables")).to_be_visible()
    settle(page)
    page.mouse.click(*page.evaluate(PLACE_OF, "0.5035"))
    expect(page.locator(".computed")).to_contain_text("0.5035")
    press(page, "Vary X")
    page.get_by_label("Words", exact=True).fill("X is {{x}}.")
    expect(page.get_by_label("Preview").locator("mtable").first).to_be_visible()
    return save(page, "Download", folder)


def publish(lessons, site, monkeypatch):
    """With only the pages that the round needs, which is quicker."""
    monkeypatch.setenv(classroom.LESSONS, str(lessons))
    monkeypatch.setattr(builder, "_pages", lambda: ["", "self-attention", "marks"])
    list(builder.build(site, places=[]))


def answer(page, url, name, folder, *, with_scale):
    """The student works from the matrix that the task's words show."""
    page.goto(f"{url}/?sheet=week-3")
    page.get_by_label("Your name or student number").fill(name)
    page.get_by_label("Your name or student number").press("Enter")
    page.locator(".homework").get_by_role("link", name="Task 1").click()
    expect(page.locator(".homework mtd")).to_have_count(6)
    settle(page)
    cells = page.locator(".homework mtd").all_text_contents()
    x = np.array([cell.replace("−", "-") for cell in cells], dtype=float).reshape(3, 2)
    weight = softmax(x @ x[2] / (2**0.5 if with_scale else 1))[2]
    page.get_by_role("textbox", name="Your answer").fill(f"{weight:.1%}".replace(".", ","))
    page.reload()
    expect(page.get_by_role("textbox", name="Your answer")).to_have_value(re.compile("%"))
    save(page, "Download my work", folder)
    return x.tolist()


def totals(file):
    with file.open(encoding="utf-8-sig", newline="") as marks:
        return {row["student"]: row["total"] for row in csv.DictReader(marks)}


def test_a_recorded_sheet_is_published_answered_and_marked(
    built_site, browse, tmp_path, monkeypatch
):
    with serve_folder(built_site) as (url, _):
        sheet = record(browse(url), url, tmp_path / "lessons")
    publish(sheet.parent, tmp_path / "www" / "course", monkeypatch)

    handed_in = tmp_path / "handed in"
    with serve_folder(tmp_path / "www" / "course") as (url, _):
        adas = answer(browse(url), url, "Ada", handed_in, with_scale=True)
        page = browse(url)
        assert answer(page, url, "Bob", handed_in, with_scale=False) != adas

        page.goto(f"{url}/marks/")
        page.locator("#marking input[type=file]").set_input_files([*handed_in.iterdir(), sheet])
        on_the_page = save(page, "Download the marks (CSV)", tmp_path)
    assert totals(on_the_page) == {"Ada": "1", "Bob": "0"}

    assert cli.main(["mark", str(sheet), str(handed_in), "--out", str(tmp_path / "a.csv")]) == 0
    assert (tmp_path / "a.csv").read_bytes() == on_the_page.read_bytes()
