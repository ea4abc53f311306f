import pytest
from playwright.sync_api import expect


@pytest.mark.thorough
def test_train_plays_a_run_to_its_end_and_a_long_one_can_be_cancelled(tab):
    page = tab.open("lab?width=16&steps=20")
    tab.expect_text(".notice", "Press Train")
    page.get_by_role("button", name="Train", exact=True).click()
    # Only the stepper, by playing, moves the address on from the 0 that Train puts there.
    expect(page.locator(".stepper output")).to_have_text(["Step 20 of 20"], timeout=120_000)
    tab.expect_address(train="1", step="20")

    tab.open("lab?layers=4&steps=2000&train=1")
    page.get_by_role("button", name="Cancel").click()
    tab.expect_text(".message.problem", "You cancelled this.")
    tab.expect_text(".notice", "Before training")
