"""Every view, painted in Chromium. For `make test`, test_saved_files.py paints every panel."""

import os
import warnings
from contextlib import nullcontext

import pytest
from playwright.sync_api import expect

import app
import explorer
from explorer import locations
from explorer.views import spec
from scripts import browser
from tests.browser.measures import HEIGHTS
from tests.browser.test_app import INK
from tests.sampling import some_pages

ENTRIES = [entry for entries in app.SECTIONS.values() for entry in entries]
TITLES = {entry.path: entry.title for entry in ENTRIES if entry.path in app.PATHS}
TITLES = {"masks": ""} | TITLES | {"": "Attention Explorer"}  # A deep link is the first request.
AXE = locations.ROOT / "node_modules" / "axe-core" / "axe.min.js"
OURS = "[data-testid=stBidiComponentIsolated], [data-testid=stHtml]"
BOXES = "all => all.map(canvas => canvas.getBoundingClientRect().toJSON())"
SMALL_TEXT = {"text", "svd", "retrain"}  # These views train, which is quicker on the small sample.
NO_PICTURE = {"files"}  # It has a table of facts, and boxes for files.
BESIDE_THE_UPLOAD_BOX = {"text"}
TIMED = {"retrain"}  # Its sentence says how long its runs took.

# What a panel with no canvas is made of.
MARKS = ".plot svg [class*=role-mark] > *, table.facts td, .excerpt, .editor td, .copies button"


def assert_painted(page):
    for panel in page.locator(".panel").all():
        inks = panel.locator("canvas").evaluate_all(f"all => all.map({INK})")
        marks = panel.locator(MARKS).count()
        assert inks or marks
        assert all(ink > 300 for ink in inks)


def assert_fills(page, least):
    """The picture is at least this high, its sentence is in sight, and its room is not padding."""
    expect(page.locator(".notice")).to_be_in_viewport(ratio=1, timeout=1)
    found = page.locator("[data-figure=board]").evaluate(HEIGHTS)
    assert found["box"] >= least
    assert found["ink"] >= 0.8 * least


def painted_views(path):
    """The chat model is large, so the chat is painted only from a file, with a tiny stand-in."""
    return [view for view in spec.load(path).views if view.id != "chat"]


def views_of(tab, path, *, on_stage=False):
    """Open each view in turn, and yield it with its address."""
    page_spec = spec.load(path)
    views = painted_views(path)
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


def assert_whole_on_the_first_screen(tab, view, address):
    page = tab.page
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


def assert_fills_the_stage(tab, view):
    if view.id not in NO_PICTURE:
        tab.eventually(lambda: assert_fills(tab.page, 540))
        width = tab.page.locator(".panels").first.bounding_box()["width"]
        assert width >= (560 if view.id in BESIDE_THE_UPLOAD_BOX else 1200)


def assert_fits_a_phone(tab):
    page = tab.page

    def fits():
        for box in page.locator(".stage canvas").evaluate_all(BOXES):
            assert 140 < box["width"] <= box["right"] <= 390

    usual = page.viewport_size
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function("document.querySelector('[data-testid=stMain]').scrollWidth <= 390")
    tab.eventually(fits)
    page.set_viewport_size(usual)


def assert_passes_axe(page):
    if not AXE.exists():
        assert os.environ.get("CI") != "true", "CI must run axe-core."
        warnings.warn("axe-core is not installed, so it did not run. Run npm ci.", stacklevel=1)
        return
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("ours => axe.run(ours, { resultTypes: ['violations'] })", OURS)
    assert found["passes"]
    serious = [each for each in found["violations"] if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"][:150]) for each in serious] == []


@some_pages(TITLES, "masks", "", "softmax")
def test_each_view_is_painted_whole_and_the_page_suits_a_phone_the_stage_and_axe(tab, path):
    """These share one test because opening a page takes longer than all of its checks."""
    page = tab.page
    page.emulate_media(color_scheme="dark" if list(TITLES).index(path) % 2 else "light")
    for number, (view, address) in enumerate(views_of(tab, path)):
        assert_whole_on_the_first_screen(tab, view, address)
        if number == 0:
            expect(page.get_by_role("heading", level=1)).to_have_text(TITLES[path])
            expect(page.get_by_test_id("stTopNavSection").first).to_be_visible()
            assert_passes_axe(page)
            assert_fits_a_phone(tab)

    page.get_by_text("Presenter").click()
    tab.expect_address(presenter="1")
    assert_fills_the_stage(tab, view)


@pytest.mark.thorough
@pytest.mark.parametrize("path", app.PATHS, ids=lambda path: path or "home")
def test_each_view_fills_the_stage(tab, path):
    for view, _ in views_of(tab, path, on_stage=True):
        assert_fills_the_stage(tab, view)
