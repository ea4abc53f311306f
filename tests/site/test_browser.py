"""A student's way through the site, in Chromium, from a plain file server under a path."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

import explorer
from scripts.static_host import serve_folder, settle

SENTENCE = "Priya fed her goat before school"
expect.set_options(timeout=30_000)


class Student:
    """A tab whose requests to anything but the site are refused, and noted."""

    def __init__(self, context, url, sent):
        self.url, self.sent = url, sent
        self.refused, self.errors = [], []
        context.set_default_timeout(120_000)
        context.route(lambda address: not address.startswith(f"{url}/"), self.refuse)
        self.page = context.new_page()
        self.page.on("pageerror", self.errors.append)

    def refuse(self, route):
        self.refused.append(route.request.url)
        route.abort()

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).click()
        settle(self.page)

    @property
    def values(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))

    def expect_sentence_of(self, address):
        notice = self.page.locator("#view .figure .notice")
        expect(notice).to_contain_text(explorer.figure(address).notice)


@pytest.fixture
def student(running_chromium, built_site):
    context = running_chromium.new_context(viewport={"width": 1280, "height": 720})
    with serve_folder(built_site) as (url, sent), context:
        student = Student(context, url, sent)
        yield student
    assert (student.refused, student.errors) == ([], [])


def test_a_student_types_goes_back_reloads_and_saves(student, tmp_path):
    page = student.page
    held = []
    page.context.route("**/manifest.json", lambda route: held.append(route), times=1)
    with page.context.expect_event("request", lambda each: each.url.endswith("manifest.json")):
        page.goto(f"{student.url}/masks/")
    student.expect_sentence_of("/masks")  # Python cannot have started.
    page.get_by_label("Sentence").fill(SENTENCE)
    page.keyboard.press("Enter")
    expect(page.locator("#view .figure")).not_to_have_css("opacity", "1")  # It is no answer.
    for path in ("positions", "masks"):
        page.locator(f"nav a[href='{path}/']").dispatch_event("click")
        expect(page.locator(f"#view[data-view^={path}]")).to_be_attached()
    held[0].continue_()
    settle(page)
    student.expect_sentence_of(f"/masks?text={SENTENCE}")

    page.get_by_label("Mask", exact=True).select_option("bidirectional")
    settle(page)
    student.click("Edit a later word", "tab")
    page.go_back()
    settle(page)
    assert student.values == {"text": SENTENCE, "mask": "bidirectional"}

    student.sent.clear()
    page.reload()
    settle(page)
    student.expect_sentence_of(f"/masks?text={SENTENCE}&mask=bidirectional")
    assert [file for file in student.sent if file.parent.name == "packs"] == []

    page.get_by_text("The maths").click()
    expect(page.locator("#maths math").first).to_be_visible()
    settle(page)
    page.locator("#code").scroll_into_view_if_needed()
    figure = page.locator("#view .figure")
    drawings = figure.get_attribute("data-drawings")
    page.keyboard.press("PageDown")
    expect(figure).not_to_have_attribute("data-drawings", drawings)
    expect(page.locator("#maths")).to_be_in_viewport()
    page.get_by_text("The code").click()
    expect(page.locator("#code pre").first).to_contain_text("def ")

    page.get_by_role("button", name="Save", exact=True).click()
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save as HTML").click()
    page.route("**/saved.html", lambda route: route.fulfill(path=tmp_path / "saved.html"))
    saving.value.save_as(tmp_path / "saved.html")
    page.goto(f"{student.url}/saved.html")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Change it").click()
    expect(opened.value.get_by_label("Sentence")).to_have_value(SENTENCE)
    assert urlsplit(opened.value.url).path == "/course/masks/"


def test_a_clicker_drives_a_lesson_and_a_failed_download_is_tried_again(student):
    page = student.page
    page.goto(f"{student.url}/")
    student.click("▶ Take the five-minute tour")
    student.click("Lily")
    expect(page.locator("#guide")).to_contain_text("✓")

    page.context.route("**/packs/*", lambda route: route.abort(), times=1)
    page.keyboard.press("PageDown")
    student.click("Try again")
    assert urlsplit(page.url).path == "/course/vectors/"
    assert student.values["stop"] == "2"
    student.expect_sentence_of("/vectors")

    student.click("Leave")
    assert "lesson" not in student.values
    page.get_by_role("button", name="Report").click()
    expect(page.get_by_role("dialog")).to_contain_text("1 guess")
    page.keyboard.press("Escape")

    light = page.evaluate("getComputedStyle(document.documentElement).backgroundColor")
    page.get_by_role("button", name="Light or dark").click()
    expect(page.locator("html")).not_to_have_css("background-color", light)
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function("document.documentElement.scrollWidth <= 390")


def test_the_index_and_the_search_box_lead_to_a_view_a_term_and_a_lesson(student):
    page = student.page
    page.goto(f"{student.url}/index/?q=positonal+encodng")
    settle(page)
    expect(page.locator(".index img").first).not_to_have_js_property("naturalWidth", 0)
    page.locator(".index li.view a").first.click()
    student.expect_sentence_of("/positions")

    student.click("Glossary")
    page.get_by_role("dialog").get_by_role("link", name="Why not ids?").click()
    student.expect_sentence_of("/vectors?view=onehot")
    expect(page.get_by_role("dialog")).to_have_count(0)

    page.get_by_role("heading", level=1).click()
    page.keyboard.type("/five-minute tour")
    settle(page)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_url("**/course/?*lesson=tour*stop=1*")

    # A page has its entry in the history before Python answers, or Safari might pass over it.
    settle(page)
    entries = page.evaluate("history.length")
    link = page.locator("nav a[href='masks/']")
    assert link.evaluate("link => { link.click(); return history.length; }") == entries + 1
    student.expect_sentence_of("/masks")
    assert page.evaluate("history.length") == entries + 1
    page.go_back()
    page.wait_for_url("**/course/?*lesson=tour*stop=1*")
