"""Every view, painted in Chromium."""

import pytest
from playwright.sync_api import expect

import app
import explorer
from explorer.views import spec
from scripts import browser
from tests.browser.test_app import INK

SMALL_TEXT = {"text", "svd", "retrain"}  # These views train, which is quicker on the small sample.
TIMED = {"retrain"}  # Its sentence says how long its runs took.


def assert_painted(page):
    for panel in page.locator(".panel").all():
        inks = panel.locator("canvas").evaluate_all(f"all => all.map({INK})")
        marks = panel.locator(".plot svg [class*=role-mark] > *, table.facts td").count()
        assert inks or marks
        assert all(ink > 300 for ink in inks)


@pytest.mark.parametrize("path", app.PATHS, ids=lambda path: path or "home")
def test_each_view_is_painted_whole_on_the_first_screen_with_its_sentence(tab, path):
    page_spec = spec.load(path)
    source = "source=topics" if SMALL_TEXT & {view.id for view in page_spec.views} else ""
    page = tab.open(f"{path}?{source}")
    for number, view in enumerate(page_spec.views):
        if number:
            page.get_by_role("tab", name=view.label, exact=True).click()
            tab.expect_address(**{page_spec.tab_name: view.id})
        expect(page.get_by_role("button", name="Cancel")).to_have_count(0, timeout=120_000)
        browser.settle(page)
        if view.id not in TIMED:
            notice = explorer.figure(f"/{path}?{page_spec.tab_name}={view.id}&{source}").notice
            expect(page.locator(".notice")).to_have_text(f"What to notice {notice}")
        expect(page.locator(".notice")).to_be_in_viewport(ratio=1)
        expect(page.locator(".message.problem")).to_have_count(0)
        if view.id != "files":  # It has a table of facts, and no picture.
            assert page.locator(".panel").count()
            tab.eventually(lambda: assert_painted(page))
        assert tab.errors == [], view.id
