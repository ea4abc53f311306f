"""What only a browser can show of /self-attention?view=own: typing, pasting, copying, dragging."""

import numpy as np
from playwright.sync_api import expect

PASTE = """(field, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def cell(page, matrix, row, column):
    return page.get_by_label(f"{matrix}, row {row}, column {column}", exact=True)


def test_a_matrix_is_pasted_mended_typed_over_and_copied(tab):
    page = tab.open("self-attention?view=own")
    cell(page, "W_Q", 1, 1).evaluate(PASTE, "tensor([[1., 2., 3.],\n        [4., 5., 6.]])")
    tab.expect_text(".message", "X is 3 × 3 and W_Q is 2 × 3")
    page.get_by_role("button", name="Transpose W_Q").first.click()
    tab.expect_address(wq="1,4;2,5;3,6")

    cell(page, "X", 2, 1).fill("oops")
    page.keyboard.press("Enter")
    tab.expect_text(".message", "oops")
    expect(cell(page, "X", 3, 1)).to_be_focused()

    # Answers arrive while the later cells are being typed.
    cell(page, "X", 1, 1).click()
    for text in ("0,5", "-1", "1/4", "dogs", "7", "8", "9"):
        page.keyboard.type(text, delay=40)
        page.keyboard.press("Enter" if text == "9" else "Tab")
    tab.expect_address(x="0.5,-1,1/4;7,8,9;1,1,0", tokens="cats,dogs,mice")
    expect(cell(page, "X", 3, 3)).to_be_focused()

    page.get_by_role("button", name="Copy as NumPy").click()
    page.get_by_role("button", name="Paste X").click()
    page.keyboard.press("ControlOrMeta+V")
    names = {"print": lambda *_, **__: None}
    exec(page.get_by_label("X as text").input_value(), names)
    assert names["Q"][1].tolist() == (np.array([7, 8, 9]) @ [[1, 4], [2, 5], [3, 6]]).tolist()

    page.get_by_role("button", name="Forward").click()
    canvas = page.get_by_role("img", name="Q: ").last
    canvas.focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    tab.expect_text(".notice", "mice")


def test_dragging_the_query_gives_the_weights_that_paper_does(tab):
    page = tab.open("self-attention?view=own&q=0,0&k=2,0;0,2&v=1,0;0,1&step=5")
    box = page.get_by_role("img", name="A query meets the keys").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 80, y - 80)
    page.mouse.up()
    page.wait_for_url("**q=-*")
    query = np.array(tab.expect_address()["q"].split(","), float)
    powers = np.exp(2 * query / np.sqrt(2))
    assert query[1] > 0
    tab.expect_text(".notice", f"({powers[0] / powers.sum():.4f}, ")
