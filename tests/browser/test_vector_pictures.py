"""Pictures of vectors that answer to the pointer: two arrows, and the positions' waves."""

import pytest
from playwright.sync_api import expect

import explorer
from tests.browser.test_app import point


def test_the_browser_says_of_moved_arrows_what_python_says(tab):
    page = tab.open("vectors?view=arrows&arrows=4,0,0,4")
    a, b = (page.get_by_role("slider", name=f"The tip of {name}") for name in "ab")

    def expect_arrows(arrows):
        figure = explorer.figure(f"/vectors?view=arrows&arrows={arrows}")
        expect(page.locator(".notice")).to_have_text(f"What to notice {figure.notice}")
        tab.expect_address(arrows=arrows)
        return figure

    expect_arrows("4,0,0,4")
    page.keyboard.press("Tab")  # A control keeps the arrow keys once the keyboard has moved focus.
    b.press("ArrowLeft")
    expect_arrows("4,0,-0.5,4")
    a.press("ArrowUp")
    expect_arrows("4,0.5,-0.5,4")
    b.press("ArrowRight")
    _, of_a, of_b, dot, cosine = expect_arrows("4,0.5,0,4").tables[0]
    page.get_by_role("img", name="worked out").hover()
    said = page.locator(".tip:visible").inner_text().split()
    numbers = [float(word) for word in said if word[0].isdigit()]
    assert numbers == pytest.approx([dot[1], of_a[3], of_b[3], cosine[1]], abs=0.001)

    target = a.bounding_box()
    b.hover()
    page.mouse.down()
    page.mouse.move(target["x"] + target["width"] / 2, target["y"] + target["height"] / 2)
    page.mouse.up()
    assert "point the same way" in expect_arrows("4,0.5,4,0.5").notice


def test_a_click_on_the_waves_moves_the_line(tab):
    page = tab.open("positions?view=waves&length=3&position=0")
    canvas = page.locator(".stage canvas")
    canvas.click(position=point(canvas, 0.5, 0.5))
    tab.expect_address(position="1")
