"""Looking something up in the app, by the keyboard."""

from playwright.sync_api import expect


def test_the_keyboard_leads_from_any_page_to_a_view_a_term_and_a_lesson_in_one_session(tab):
    page = tab.open("masks")
    box = page.get_by_role("searchbox")
    page.get_by_role("textbox", name="Sentence").press_sequentially("/")
    expect(box).not_to_be_focused()
    page.get_by_role("textbox", name="Sentence").fill("Mine is kept")
    page.keyboard.press("Enter")
    tab.expect_address(text="Mine is kept")

    page.get_by_role("heading", name="Masks").click()
    page.keyboard.type("/zipfs lwa")
    expect(page.locator(".suggestions")).to_contain_text("lwa")
    page.keyboard.press("Enter")
    page.wait_for_selector(".index .hits")
    assert page.url.endswith("/index?q=zipfs+lwa")
    picture = page.locator(".index img").first
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    for key in ("/", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    tab.expect_address(view="zipf")

    page.get_by_role("button", name="Glossary").click()
    page.get_by_role("dialog").get_by_role("link", name="Why not ids?").click()
    tab.expect_address(view="onehot")
    expect(page.get_by_role("dialog")).to_have_count(0)

    page.get_by_test_id("stTopNavSection").filter(has_text="Attention").last.click()
    page.get_by_role("menuitem", name="Masks").last.click()
    tab.expect_address(text="Mine is kept")

    page.set_viewport_size({"width": 390, "height": 720})
    page.keyboard.type("/five-minute tour")
    expect(page.locator(".suggestions li")).to_have_count(1)
    expect(page.locator(".suggestions")).to_be_in_viewport(ratio=1)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_url("**/?*lesson=tour*stop=1*")
