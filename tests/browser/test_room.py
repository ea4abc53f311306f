"""A lecturer and three phones, one of which drops off and returns."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from scripts import browser
from tests.browser.conftest import Tab

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
# Going offline leaves an open websocket alone, so the test must be able to cut it.
KEEP_SOCKET = """window.WebSocket = class extends WebSocket {
  constructor(...given) { super(...given); window.latestSocket = this; }
}"""


@pytest.fixture
def new_phone(running_chromium, server):
    phones = []
    with ExitStack() as stack:

        def make(link):
            context = stack.enter_context(running_chromium.new_context(**PHONE))
            context.add_init_script(KEEP_SOCKET)
            phones.append(Tab(context.new_page(), server.url))
            phones[-1].page.goto(link)
            return phones[-1]

        yield make
    for phone in phones:
        assert [error for error in phone.errors if not isinstance(error, str)] == []  # No throw.
        assert all(url.startswith((server.url, "blob:", "data:")) for url in phone.requests)


def drop_off(page):
    page.context.set_offline(True)
    page.evaluate("latestSocket.close()")
    expect(page.get_by_role("alert")).to_be_visible()


def expect_votes(page, **by_choice):
    for choice, counts in by_choice.items():
        row = page.locator(".tally tr", has=page.get_by_text(choice, exact=True))
        expect(row.locator("td small")).to_have_text([str(count) for count in counts])


def expect_frame(page, step):
    expect(page.get_by_role("slider", name="Step", exact=True)).to_have_value(str(step))


def test_a_class_votes_twice_and_follows_the_clicker(tab, new_tab, new_phone):
    lecturer, press = tab.page, tab.page.keyboard.press
    lecturer.goto(f"{tab.url}/?lesson=tour")
    lecturer.get_by_role("button", name="Go live").click()
    link = lecturer.locator("dialog .link").inner_text()
    phones = [new_phone(address) for address in (link, link.lower(), f"{link}/")]
    ann, ben, sleeper = (phone.page for phone in phones)
    expect(lecturer.locator(".joined")).to_contain_text("3")
    press("PageDown")  # Away from the invitation.

    for page, choice in [(ann, "dog"), (ann, "Lily"), (ben, "Tom"), (sleeper, "Tom")]:
        page.get_by_role("button", name=choice).tap()
        expect(page.get_by_role("button", name=choice, pressed=True)).to_be_visible()
    ben.reload()
    expect(ben.get_by_role("button", name="Tom", pressed=True)).to_be_visible()
    expect(lecturer.locator(".progress")).to_contain_text("3 of 3")
    press("PageDown")
    press("PageDown")
    expect_votes(lecturer, Tom=[2], Lily=[1], dog=[0])

    press("PageUp")  # Ask again. One phone answers while it is away, and is counted on its return.
    expect(sleeper.get_by_role("button", name="Lily")).to_be_enabled()
    drop_off(sleeper)
    for page in (ann, ben, sleeper):
        page.get_by_role("button", name="Lily").tap()
    expect(lecturer.locator(".progress")).to_contain_text("2 of 2")
    sleeper.context.set_offline(False)
    expect(lecturer.locator(".progress")).to_contain_text("3 of 3")
    for _ in ("close", "tally", "reveal"):
        press("PageDown")
    for page in (lecturer, ann):
        expect(page.locator(".tally .right")).to_contain_text("Lily")
        expect_votes(page, Tom=[2, 0], Lily=[1, 3])
    behind_the_tally = lecturer.get_by_text("Try this")
    expect(behind_the_tally).to_be_attached()
    expect(behind_the_tally).to_be_hidden()
    expect(lecturer.get_by_role("button", name="Next", exact=True)).to_be_visible()

    lecturer.reload()
    expect_votes(lecturer, Lily=[1, 3])
    press("PageDown")
    tab.expect_text("div.guide", "The model says")
    drop_off(sleeper)
    press("PageDown")
    expect(ann.locator("div.guide")).to_contain_text("step 2")

    # Another address in the same tab leads on. A second tab does not.
    tab.open("self-attention?presenter=1&step=2")
    expect_frame(ann, 2)
    second = new_tab(tab.url).open("masks")
    expect(second.get_by_role("button", name="Lead from here")).to_be_visible()
    press("PageDown")
    sleeper.context.set_offline(False)
    for page in (ann, ben, sleeper):
        expect_frame(page, 3)
    assert not any("_stcore" in url for phone in phones for url in phone.requests)

    second.get_by_role("button", name="Lead from here").click()
    expect(ben.locator("header h1")).to_contain_text("Masks")
    ben.locator("canvas").last.tap()
    expect(ben.locator(".stage .tip:visible")).to_have_count(1)
    ben.get_by_role("link", name="Try it myself").tap()
    browser.settle(ben)
    ben.get_by_role("link", name="Back to the room").tap()
    expect(ben.locator("header h1")).to_contain_text("Masks")

    drop_off(sleeper)  # It will find what it would after a restart: no such room.
    second.get_by_role("button", name="Live: 2").click()
    second.get_by_role("button", name="End the room", exact=True).click()
    second.get_by_role("button", name="End the room now").click()
    sleeper.context.set_offline(False)
    for page in (ann, sleeper):
        expect(page.get_by_role("alert")).to_contain_text("ended")
    expect(lecturer.get_by_role("button", name="Go live")).to_be_visible()
    expect(second.get_by_role("button", name="Live: 2")).to_be_hidden()
    expect(second.locator(".strip.trouble")).to_have_count(0)  # It ended the room itself.
