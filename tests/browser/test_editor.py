"""Making a lesson by clicking."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from explorer.lessons.format import parse_lesson
from explorer.lessons.judging import solve
from scripts import browser

# Where a text is painted for the last time in the open figure.
PLACE_OF = """async (text) => {
  const scripts = performance.getEntriesByType("resource").map(({ name }) => name);
  const { openFigure } = await import(scripts.find((name) => name.endsWith("saving/dialog.js")));
  return openFigure().input.stages.flatMap(({ canvas, scene }) => {
    const { left, top } = canvas.getBoundingClientRect();
    const marks = canvas.isConnected ? scene.marks.filter((mark) => mark.text === text) : [];
    return marks.map(({ x, y }) => [left + x, top + y]);
  }).at(-1);
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_lesson_is_recorded_in_two_tabs_and_tried_and_downloaded(tab, new_tab):
    page = tab.open("self-attention?view=own&scores=1,2&step=3")
    page.evaluate("localStorage.clear()")
    press(page, "Forward")  # Only the browser knows of this.
    press(page, "Add to my lesson")
    page.get_by_label("Words", exact=True).fill("A **score** <b>")
    expect(page.get_by_label("Preview").locator("strong")).to_have_text("score")
    press(page, "Number")
    page.get_by_label("Question", exact=True).fill("How high is it?")
    press(page, "Click a number in the picture")
    expect(page.get_by_role("button", name="Choose from the tables")).to_be_visible()
    browser.settle(page)
    page.mouse.click(*page.evaluate(PLACE_OF, "4"))  # The scores have another 4.
    expect(page.locator(".computed")).to_contain_text("4")

    other = new_tab(tab.url).open("self-attention?view=softmax")
    press(other, "Add to my lesson")
    other.get_by_label("Words", exact=True).fill("Shares")
    expect(page.get_by_label("Step 2")).to_contain_text("Shares")
    page.get_by_label("Title").fill("By clicking")
    page.get_by_label("Step 2").press("Alt+ArrowUp")
    press(page, "Delete")
    press(page, "Undo")

    press(page, "Try it as a student")
    tab.expect_text("div.guide", "Shares")
    press(page, "Next")
    question = page.get_by_role("heading", name="How high is it?")
    expect(question).to_be_visible()
    page.reload()
    expect(question).to_be_visible()
    press(page, "Back to the editor")
    with page.expect_download() as download:
        press(page, "Download")

    lesson = parse_lesson(Path(download.value.path()).read_bytes(), "")
    shares, score = lesson.steps
    assert (lesson.title, shares.say, score.say) == ("By clicking", "Shares", "A **score** <b>")
    assert score.parameters == {"view": "own", "step": "4"}
    assert (score.given["row"], score.given["column"]) == (1, 1)
    assert solve(score).numbers == pytest.approx([4])
