"""The stage, its drawer, and a clicker."""

import pytest
from playwright.sync_api import expect

from explorer.lessons import catalogue
from scripts import browser
from tests.browser.test_every_view import assert_fills
from tests.sampling import sampled


def scrubber(page):
    return page.get_by_role("slider", name="Step", exact=True)


def test_a_control_that_was_clicked_leaves_the_clickers_keys_to_the_stepper(tab):
    page = tab.open("long-context?view=cost")
    tab.open_view("Who sees whom")
    tab.expect_address(view="patterns")
    page.keyboard.press("ArrowRight")
    assert tab.expect_address(step="1") == {"view": "patterns", "step": "1"}

    thumb = page.get_by_role("slider", name="Window").bounding_box()
    page.mouse.click(thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] / 2)
    expect(page.get_by_role("slider", name="Window")).to_be_focused()
    window = page.get_by_role("slider", name="Window").input_value()
    page.keyboard.press("PageDown")
    found = {"window": "4"} | tab.expect_address(step="2")
    assert found == {"view": "patterns", "step": "2", "window": window}

    page.get_by_text("Presenter").click()
    tab.expect_address(presenter="1")
    page.keyboard.press("Space")
    assert tab.expect_address(step="0")["presenter"] == "1"


def test_a_control_that_was_reached_by_the_keyboard_keeps_its_arrows(tab):
    page = tab.open("long-context")
    page.get_by_role("slider", name="Length").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    assert tab.expect_address(window="5") == {"window": "5"}


def test_a_page_in_a_frame_is_on_the_stage_and_stays_there(tab):
    page = tab.open("masks?embed=true")
    tab.eventually(lambda: assert_fills(page, 540))
    box = page.get_by_label("Sentence", exact=True)
    expect(box).to_be_hidden()
    page.keyboard.press("o")
    box.fill("Look out for the big dog")
    page.keyboard.press("Enter")
    assert tab.expect_address(text="Look out for the big dog")["embed"] == "true"
    tab.move_drawer()
    expect(box).to_be_hidden()
    tab.eventually(lambda: assert_fills(page, 540))


def test_a_terms_meaning_is_a_hover_away_and_all_are_in_the_glossary(tab):
    page = tab.open("masks")
    page.locator("dfn", has_text="mask").hover()
    expect(page.locator(".tip:visible")).to_contain_text("which tokens each token may look at")
    page.get_by_role("button", name="Glossary").click()
    expect(page.get_by_role("dialog")).to_contain_text("The vector by which a token is found")


def test_next_turns_the_frames_of_a_step_before_it_leaves_the_step(tab):
    page = tab.open("self-attention?lesson=tour&stop=5&step=2")
    next_button = page.get_by_role("button", name="Next", exact=True)
    for frame in ("3", "4"):
        next_button.click()
        tab.expect_address(stop="5", step=frame)
    next_button.click()
    tab.expect_address(stop="6", step="8")


@pytest.mark.parametrize("name", sampled(catalogue.lessons(), "tour"))
def test_page_down_alone_walks_through_a_lesson(tab, name):
    steps = catalogue.lessons()[name].steps
    page = tab.page
    page.goto(f"{tab.url}/?lesson={name}")
    for number, step in enumerate(steps, start=1):
        expect(page.locator("div.guide small").last).to_contain_text(
            f"step {number} of {len(steps)}"
        )
        if step.recap:
            expect(page.locator("ul.recap li")).to_have_count(len(step.recap))
        elif step.ask:
            expect(page.locator("h1.question")).to_have_text(step.ask)
        if step.recap or step.ask:
            browser.settle(page, with_figure=False)
        if step.ask:
            page.keyboard.press("PageDown")
        if not step.recap:
            tab.expect_text("div.guide", step.say)
            tab.eventually(lambda: assert_fills(page, 540))
            assert step.frames is not None, "Say which frames a clicker turns."
        if step.frames:
            first, last = step.frames
            for frame in range(first, last):
                expect(scrubber(page)).to_have_value(str(frame))
                page.keyboard.press("PageDown")
            expect(scrubber(page)).to_have_value(str(last))
        page.keyboard.press("PageDown")
    expect(page.get_by_role("button", name="Finish")).to_be_visible()
