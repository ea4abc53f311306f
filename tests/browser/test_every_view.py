"""Every view, painted in Chromium."""

from contextlib import nullcontext

import pytest
from playwright.sync_api import expect

import app
import explorer
from explorer.models.hub import files
from explorer.views import spec
from scripts import browser
from tests.browser.measures import HEIGHTS
from tests.browser.test_app import INK

SMALL_TEXT = {"text", "svd", "retrain"}  # These views train, which is quicker on the small sample.
NO_PICTURE = {"files"}  # It has a table of facts, and boxes for files.
BESIDE_THE_UPLOAD_BOX = {"text"}
TIMED = {"retrain"}  # Its sentence says how long its runs took.


def assert_painted(page):
    for panel in page.locator(".panel").all():
        inks = panel.locator("canvas").evaluate_all(f"all => all.map({INK})")
        marks = panel.locator(".plot svg [class*=role-mark] > *, table.facts td").count()
        assert inks or marks
        assert all(ink > 300 for ink in inks)


def assert_fills(page, least):
    """The picture is at least this high, its sentence is in sight, and its room is not padding."""
    expect(page.locator(".notice")).to_be_in_viewport(ratio=1, timeout=1)
    found = page.locator("[data-figure=board]").evaluate(HEIGHTS)
    assert found["box"] >= least
    assert found["ink"] >= 0.8 * least


def can_open(view):
    """The server is another process, so no stand-in can take the chat model's place there."""
    return view.id != "chat" or files.find(files.CHAT_MODEL)


def views_of(tab, path, *, on_stage=False):
    """Open each view in turn, and yield it with its address."""
    page_spec = spec.load(path)
    views = [view for view in page_spec.views if view.listed and can_open(view)]
    source = "source=topics" if SMALL_TEXT & {view.id for view in views} else ""
    page = tab.open(f"{path}?{source}&presenter={int(on_stage)}")
    for number, view in enumerate(views):
        if number:
            with tab.drawer_open() if on_stage else nullcontext():
                tab.open_view(view.label)
                tab.expect_address(**{page_spec.tab_name: view.id})
        expect(page.get_by_role("button", name="Cancel")).to_have_count(0, timeout=120_000)
        browser.settle(page)
        yield view, f"/{path}?{page_spec.tab_name}={view.id}&{source}"


@pytest.mark.parametrize("path", app.PATHS, ids=lambda path: path or "home")
def test_each_view_is_painted_whole_on_the_first_screen_with_its_sentence(tab, path):
    page = tab.page
    for view, address in views_of(tab, path):
        if view.id not in TIMED:
            notice = explorer.figure(address).notice
            expect(page.locator(".notice")).to_have_text(f"What to notice {notice}")
        expect(page.locator(".notice")).to_be_in_viewport(ratio=1)
        expect(page.locator(".message.problem")).to_have_count(0)
        assert page.locator(".st-key-title-row").get_by_role("tab").count() <= 4
        if view.id not in NO_PICTURE:
            assert page.locator(".panel").count()
            tab.eventually(lambda: assert_painted(page))
            tab.eventually(lambda: assert_fills(page, 440))
        assert tab.errors == [], view.id


@pytest.mark.parametrize("path", app.PATHS, ids=lambda path: path or "home")
def test_each_view_fills_the_stage(tab, path):
    for view, _ in views_of(tab, path, on_stage=True):
        if view.id not in NO_PICTURE:
            tab.eventually(lambda: assert_fills(tab.page, 540))
            width = tab.page.locator(".panels").first.bounding_box()["width"]
            assert width >= (560 if view.id in BESIDE_THE_UPLOAD_BOX else 1200)
