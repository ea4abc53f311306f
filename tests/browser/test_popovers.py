"""A popover's widgets mount only when it opens. They must neither lose nor invent a value."""

from contextlib import suppress
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import app
from explorer.views import spec
from explorer.views.headless import ImpatientPage
from explorer.views.layout import Control, NotReady, Refusal
from scripts import browser


def addresses_with_popovers(path):
    """Each with the kinds of widget that its popovers hold."""
    page = spec.load(path)
    for view in page.views:
        values = {page.tab_name: view.id}
        if view.id == "retrain":
            values["source"] = "topics"  # It trains, which is quicker on the small sample.
        opened = ImpatientPage(values)
        with suppress(NotReady, Refusal):  # Chat refuses where its model is not fetched.
            page.run(opened)
        parts = [part for parts in opened.layout.popovers.values() for part in parts]
        if parts:
            yield values, {part.widget for part in parts if isinstance(part, Control)}


def switch_presenter(tab, to):
    """Every page has this control, and it reruns the page."""
    tab.page.get_by_text("Presenter").click()
    return tab.expect_address(presenter=to)


def open_and_close_each_popover(page):
    popovers = page.get_by_test_id("stPopoverButton").all()
    assert popovers
    body = page.get_by_test_id("stPopoverBody")
    for popover in popovers:
        popover.click()
        expect(body).to_be_visible()
        expect(body.get_by_test_id("stWidgetLabel").first).to_be_attached()  # It may be hidden.
        expect(body.get_by_test_id("stSkeleton")).to_have_count(0)
        popover.click()
        expect(body).to_have_count(0)


def assert_popovers_change_nothing(tab, path, expected):
    page = tab.open(f"{path}?{urlencode(expected)}")
    assert switch_presenter(tab, "1") == expected | {"presenter": "1"}, path
    tab.move_drawer()
    open_and_close_each_popover(page)
    assert switch_presenter(tab, "0") == expected | {"presenter": "0"}, path


def test_no_kind_of_widget_changes_a_parameter_when_its_popover_opens_and_closes(tab):
    tried = set()
    for path in app.PATHS:
        for expected, widgets in addresses_with_popovers(path):
            if widgets - tried:
                assert_popovers_change_nothing(tab, path, expected)
                tried |= widgets
    assert tried >= {"menu", "buttons", "slider", "number", "switch"}


@pytest.mark.thorough
def test_opening_and_closing_any_popover_changes_no_parameter(tab):
    found = [(path, values) for path in app.PATHS for values, _ in addresses_with_popovers(path)]
    assert len(found) >= 20
    for path, expected in found:
        assert_popovers_change_nothing(tab, path, expected)


def test_a_choice_in_a_popover_leaves_its_neighbours_alone(tab):
    page = tab.open("compare?view=retrain&source=topics")
    page.get_by_role("button", name="Run B").click()
    page.get_by_role("radio", name="Skip-gram").click()
    found = tab.expect_address(b_model="skipgram")
    assert found == {"view": "retrain", "source": "topics", "b_model": "skipgram"}


@pytest.mark.thorough
def test_a_value_that_was_cleared_while_its_popover_was_closed_stays_cleared(tab):
    page = tab.open("map?method=pca")
    more = page.get_by_role("button", name="More")
    more.click()
    page.get_by_label("Or isolate these words").fill("cat dog horse cow")
    page.keyboard.press("Enter")
    tab.expect_address(only="cat dog horse cow")
    more.click()
    expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)
    page.get_by_role("button", name="Show all words").click()
    tab.expect_address(only=None)
    more.click()
    expect(page.get_by_label("Or isolate these words")).to_have_value("")
    more.click()
    page.get_by_label("Find a word").fill("piano")
    page.keyboard.press("Enter")
    assert tab.expect_address(word="piano") == {"method": "pca", "word": "piano"}
    browser.settle(page)
    expect(page.get_by_role("button", name="Show all words")).to_have_count(0)


@pytest.mark.thorough
def test_going_through_the_tabs_changes_no_menu(tab):
    tab.open("transformer?model=tiny-bert")
    for label, view in [
        ("Two senses", "senses"),
        ("Layer by layer", "layers"),
        ("Generate", "generate"),
    ]:
        tab.open_view(label)
        assert tab.expect_address(view=view) == {"model": "tiny-bert", "view": view}


@pytest.mark.thorough
def test_a_popover_stays_open_when_a_button_before_it_goes(tab):
    page = tab.open("lab?steps=20&train=1")
    before = page.get_by_role("button", name="Keep and compare")
    expect(before).to_be_visible(timeout=120_000)
    browser.settle(page)
    page.get_by_role("button", name="More").click()
    page.get_by_role("radio", name="16", exact=True).click()
    tab.expect_address(width="16")
    expect(before).to_have_count(0)
    expect(page.get_by_role("radio", name="16", exact=True)).to_be_visible()
