"""A student's round: a name, answers, a reload, a second student, and the file."""

from playwright.sync_api import expect

from explorer.lessons import catalogue, variants
from explorer.lessons.judging import solve
from explorer.lessons.marking.hand_ins import read_hand_in
from scripts import browser

ADA = "Ada </script> Ó"


def press(page, name):
    page.locator(".homework").get_by_role("button", name=name, exact=True).click()


def give_name(page, name):
    page.get_by_label("Your name or student number").fill(name)
    press(page, "Start")


def test_a_student_answers_hands_in_and_goes_on_from_the_file(tab):
    sheet, page = catalogue.sheets()["attention"], tab.page
    box, homework = page.get_by_role("textbox", name="Your answer"), page.locator(".homework")
    page.goto(f"{tab.url}/?sheet=attention")
    give_name(page, ADA)
    homework.get_by_role("link", name="Task 2").click()
    box.fill("half")
    expect(box).to_have_attribute("aria-invalid", "true")
    box.fill("14/25")
    expect(homework).to_contain_text("0.56.")

    tab.reload()
    expect(box).to_have_value("14/25")
    (right,) = solve(variants.step_for(sheet, 2, ADA)).numbers
    spoken = page.locator("[data-figure=board] canvas").last.get_attribute("aria-label")
    assert ("?" in spoken, f"{right:.3f}"[:-1] in spoken, "Ada" in page.url) == (True, False, False)
    expect(page.locator("[data-figure=board] .notice")).to_have_count(0)
    page.get_by_role("button", name="Report", exact=True).click()
    page.get_by_role("button", name="Add to my report").click()
    with page.expect_download() as saving:
        expect(page.locator("dialog .gathered")).to_have_count(1)
        page.locator("dialog").get_by_role("button", name="Download my work").click()
    page.keyboard.press("Escape")
    hand_in = read_hand_in(saving.value.path().read_bytes())
    assert (hand_in.student, hand_in.version, hand_in.answers) == (ADA, sheet.version, {2: "14/25"})

    page.go_back()
    page.once("dialog", lambda question: question.accept())
    press(page, "Remove my work from this browser")
    give_name(page, "Bob")
    expect(homework).to_contain_text("Bob, with 0 of")
    homework.locator("input[type=file]").set_input_files(saving.value.path())
    expect(homework).to_contain_text(f"{ADA}, with 1 of")
    browser.settle(page, with_figure=False)
    page.get_by_role("button", name="Report", exact=True).click()
    expect(page.locator("dialog .gathered")).to_have_count(1)
    page.keyboard.press("Escape")
    press(page, "Change name")
    expect(page.get_by_label("Your name or student number")).to_be_empty()

    page.goto(f"{tab.url}/marks")
    page.locator(".drop-zone input").set_input_files(saving.value.path())
    expect(page.locator(".marked")).to_contain_text(ADA)
    page.get_by_role("button", name="Report", exact=True).click()
    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Forget everything").click()
    expect(page.locator(".marked")).to_be_empty()
