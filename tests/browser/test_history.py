"""The address and the picture agree, whatever mix of clicks, Back and Forward has led to them."""

from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from explorer.lessons import catalogue
from scripts import browser

STEPS = catalogue.lessons()["attention"].steps


def expect_place(tab, path, /, **values):
    def check():
        url = urlsplit(tab.page.url)
        assert (url.path, dict(parse_qsl(url.query))) == (f"/{path}", values)

    tab.eventually(check)
    browser.settle(tab.page, with_figure=False)
    check()


def expect_tab(tab, label):
    expect(tab.page.get_by_role("tab", name=label, selected=True)).to_be_visible()
    browser.settle(tab.page)


def expect_step(tab, number):
    expect(tab.page.locator("div.guide").last).to_contain_text(f"step {number} of")
    step = STEPS[number - 1]
    expect_place(tab, step.page, lesson="attention", stop=str(number), **step.parameters)
    expect(tab.page.get_by_role("button", name="Previous", exact=True)).to_be_visible()


def by_menu(tab, section, title):
    tab.page.get_by_test_id("stTopNavSection").filter(has_text=section).last.click()
    tab.page.get_by_role("menuitem", name=title).last.click()
    tab.expect_heading(title)


def test_back_and_forward_retrace_tabs_and_pages_each_with_its_own_values(tab):
    page = tab.open("attention")
    sentence = page.get_by_label("Sentence", exact=True)
    example = sentence.input_value()
    by_menu(tab, "Attention", "Masks")
    by_menu(tab, "Attention", "Attention heads")
    sentence.fill("A later visit")
    expect_place(tab, "attention", text="A later visit")
    tab.open_view("Switch off")
    expect_place(tab, "attention", text="A later visit", tab="off")

    page.go_back()
    expect_tab(tab, "Heads")
    expect_place(tab, "attention", text="A later visit")
    page.go_back()
    page.go_back()  # Before the first has been answered.
    expect(sentence).to_have_value(example)
    expect_place(tab, "attention")
    page.evaluate("history.go(3)")
    expect_tab(tab, "Switch off")
    expect(sentence).to_have_value("A later visit")
    expect_place(tab, "attention", text="A later visit", tab="off")


def test_a_link_opens_its_step_from_any_page_and_back_retraces_the_steps(tab):
    last = next(n for n in range(2, len(STEPS)) if STEPS[n - 1].page != STEPS[n].page)
    page = tab.open("subwords")
    page.goto(f"{tab.url}/masks?lesson=attention&stop={last}")
    expect_step(tab, last)
    page.get_by_role("button", name="Previous", exact=True).click()
    expect_step(tab, last - 1)
    page.go_back()
    expect_step(tab, last)
    page.locator(".st-key-lesson-next button").evaluate(
        "next => { document.querySelector('.guide').removeAttribute('data-frames'); next.click() }"
    )
    expect_step(tab, last + 1)
    page.go_back()
    expect_step(tab, last)
    page.go_back()
    expect_place(tab, "subwords")


def test_every_click_on_next_counts_also_while_the_screen_is_empty_between_pages(tab):
    last = next(n for n in range(3, len(STEPS)) if STEPS[n - 1].page != STEPS[n].page)
    page = tab.open(f"?lesson=attention&stop={last - 2}")
    page.evaluate("""() => {
      const click = () => document.querySelector(".st-key-lesson-next button").click();
      const title = document.querySelector(".st-key-title-row");
      new MutationObserver((_, watcher) => {
        if (title.isConnected) return;
        watcher.disconnect();
        setTimeout(click);
      }).observe(document.body, { childList: true, subtree: true });
      for (const _ of [1, 2, 3]) click();
    }""")
    expect(page.locator("div.guide").last).to_contain_text(f"step {last + 2} of")
    expect_step(tab, last + 2)
    expect(page.locator("div.guide")).to_have_count(1)


@pytest.mark.thorough
def test_a_page_runs_by_itself_when_its_server_is_back(new_tab):
    with browser.serve() as first:
        tab = new_tab(first.url)
        page = tab.open("attention?text=My+own+words")
    with browser.serve(port=urlsplit(first.url).port):
        tab.sent.clear()
        tab.eventually(lambda: assert_has_arrived(tab))
        browser.settle(page)
        tab.open_view("Switch off")
        expect_place(tab, "attention", text="My own words", tab="off")
        page.goto("about:blank")
    tab.errors.clear()  # They tell of the lost connection.


def assert_has_arrived(tab):
    assert any(b"arrival" in message for message in tab.sent)


@pytest.mark.thorough
def test_a_link_to_another_page_and_a_click_that_opens_a_tab_can_be_undone(tab):
    page = tab.open("why?view=link")
    page.get_by_role("link", name="See all of").click()
    expect_tab(tab, "Heads")
    linked = tab.expect_address(tab=None, source="typed")
    tab.expect_text(".notice", "Layer {layer}, head {head}".format(**linked))
    page.go_back()
    expect_tab(tab, "Which head links two words")
    page.go_forward()
    expect_tab(tab, "Heads")
    tab.open_view("Head finder")
    expect_tab(tab, "Head finder")
    page.locator(".stage canvas").first.click()
    expect_tab(tab, "Heads")
    page.go_back()
    expect_tab(tab, "Head finder")


@pytest.mark.thorough
def test_a_text_that_is_too_long_for_the_address_survives_back(tab):
    page = tab.open("attention")
    long = "The cat sat. " * 400
    page.get_by_label("Sentence", exact=True).fill(long)
    expect(page.get_by_text("too long to travel")).to_be_visible()
    browser.settle(page)
    tab.open_view("Switch off")
    expect_place(tab, "attention", tab="off")
    page.go_back()
    expect_tab(tab, "Heads")
    expect(page.get_by_label("Sentence", exact=True)).to_have_value(long)


def test_a_token_that_only_the_browser_knows_of_follows_an_edit(tab):
    page = tab.open("")
    arcs = page.get_by_role("img", name="Arcs from")
    arcs.focus()
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url("**token=*")
    before = page.get_by_role("heading", name="What comes after").inner_text()
    token = int(tab.expect_address()["token"])
    # Only a text box has the choice sent ahead. A switch's own message would cross it.
    drawn = page.locator("[data-drawings]").first
    drawings = drawn.get_attribute("data-drawings")
    page.locator("input[type=checkbox]").first.focus()
    browser.settle(page)
    assert drawn.get_attribute("data-drawings") == drawings
    sentence = page.get_by_label("Sentence", exact=True)
    sentence.fill(f"Yesterday, {sentence.input_value()}")
    page.wait_for_url(lambda url: "Yesterday" in url and f"token={token}" not in url)
    browser.settle(page)
    expect(page.get_by_role("heading", name="What comes after")).to_have_text(before)


def test_quick_clicks_switch_off_every_head_that_was_clicked(tab):
    page = tab.open("attention?tab=off")
    grid = page.locator(".stage canvas").first
    grid.evaluate("""grid => {
      const { x, y, width, height } = grid.getBoundingClientRect();
      for (const down of [0.3, 0.55, 0.8]) {
        const at = { clientX: x + width / 2, clientY: y + height * down };
        grid.dispatchEvent(new MouseEvent("click", at));
      }
    }""")
    tab.expect_text(".notice", "With 3 heads off")


def test_one_action_leaves_nothing_for_the_next_student(tab, new_tab):
    other = new_tab(tab.url)
    other.open(f"masks?{urlencode({'text': 'My other secret'})}")
    page = tab.open("attention?text=My+secret")
    tab.open_view("Switch off")
    expect_place(tab, "attention", text="My secret", tab="off")
    page.get_by_role("button", name="Report").click()
    page.get_by_role("button", name="Add to my report").dblclick()
    expect(page.get_by_text("It has 1 figure and")).to_be_visible()
    page.get_by_role("button", name="Forget everything").click()  # It is not confirmed.
    page.get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Report").click()
    expect(page.locator(".gathered")).to_have_count(1)

    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Forget everything").click()
    expect_place(tab, "attention")
    expect_place(other, "masks")
    expect(other.page.get_by_label("Sentence", exact=True)).not_to_have_value("My other secret")
    page.evaluate("history.go(-2)")
    page.wait_for_function("navigation.currentEntry.index == navigation.entries().length - 3")
    expect_place(tab, "attention")
    expect(page.get_by_label("Sentence", exact=True)).not_to_have_value("My secret")
    page.get_by_role("button", name="Report").click()
    expect(page.get_by_text("Your first guesses")).to_be_visible()
    expect(page.locator(".gathered")).to_have_count(0)
