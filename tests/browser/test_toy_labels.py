"""The toy's plot names every word, however closely the words gather."""

import pytest

from tests.views.harness import view

# What is written on any canvas while the stepper goes to each of these frames.
WRITTEN = """async (slider, steps) => {
  const { fillText } = CanvasRenderingContext2D.prototype;
  const frames = [];
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    frames.at(-1).push(text);
    fillText.call(this, text, ...place);
  };
  for (const step of steps) {
    frames.push([]);
    slider.value = step;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    while (!frames.at(-1).length) await new Promise(requestAnimationFrame);
  }
  return frames;
}"""


@pytest.mark.parametrize(("source", "width"), [("toy", 1280), ("stories", 390)])
@pytest.mark.thorough
def test_no_word_loses_its_label_as_the_toy_learns(tab, source, width):
    plane = view("training", view="play", source=source).panels[0]
    words = {word for dots in plane.dots for word in dots.labels}
    tab.page.set_viewport_size({"width": width, "height": 720})
    page = tab.open(f"training?view=play&source={source}")
    slider = page.locator("[data-figure=board] input[type=range]")
    for written in slider.evaluate(WRITTEN, list(range(3, 100, 4))):
        assert words <= set(written)
