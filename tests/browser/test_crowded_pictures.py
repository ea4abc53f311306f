"""Pictures that stay readable when they have more to show than room to show it."""

from urllib.parse import quote

import pytest

from explorer.views.translation.experiments import LONG_SENTENCE

# Each canvas keeps the place at which each text was last written.
RECORD = """
const { fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
  this.canvas.written ??= {};
  this.canvas.written[text] = { x, y };
  fillText.call(this, text, x, y);
};
"""


def written_at(tab, path, width):
    """For each canvas, where each text stands."""
    tab.page.add_init_script(RECORD)
    tab.page.set_viewport_size({"width": width, "height": 720})
    canvases = tab.open(path).locator(".stage canvas")
    return canvases.evaluate_all("all => all.map(canvas => canvas.written ?? {})")


@pytest.mark.parametrize(("width", "shared"), [(900, "y"), (390, "x")], ids=["row", "column"])
@pytest.mark.thorough
def test_a_long_translation_never_wraps(tab, width, shared):
    text = f"{LONG_SENTENCE[:-1]} and their beautiful children from the neighbourhood."
    (places,) = written_at(tab, f"translation?text={quote(text)}", width)
    assert places["When"][shared] == places["children"][shared]
    assert places["Lorsque"][shared] == places["<end>"][shared]


def test_a_narrow_grid_of_percentages_keeps_its_numbers_and_has_a_key(tab):
    _, by_token, _ = written_at(tab, "why?view=swap&presenter=1", 1280)
    assert {"96", "90", "100%", "−100%"} <= set(by_token)
