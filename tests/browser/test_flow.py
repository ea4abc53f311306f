"""The picture of /self-attention as Chromium paints it: its numbers, hovering and motion."""

import numpy as np
from playwright.sync_api import expect

from explorer import bundled

SENTENCE = "yesterday the girl with dogs"
PLURAL = "yesterday the girls with dogs"
# Keeps the texts of each painting of the picture, with their places.
SPY = """
const canvas = CanvasRenderingContext2D.prototype;
const { clearRect, fillText } = canvas;
window.paintings = [];
canvas.clearRect = function (...box) {
  paintings.push([]);
  clearRect.apply(this, box);
};
canvas.fillText = function (text, x, y) {
  paintings.at(-1)?.push({ text, ...this.getTransform().transformPoint({ x, y }).toJSON() });
  fillText.call(this, text, x, y);
};
"""


def open_flow(tab, query, motion):
    tab.page.emulate_media(reduced_motion=motion)
    tab.page.add_init_script(SPY)
    return tab.open(f"self-attention?{query}")


def painted(page):
    return page.evaluate("paintings.at(-1)")


def written(values, digits):
    return [f"{round(float(n), digits) + 0:.{digits}f}".replace("-", "−") for n in values.flat]


def assert_painted(page, *runs):
    """Each run of texts is painted in order, with nothing between."""
    whole = "|".join(mark["text"] for mark in painted(page))
    for run in runs:
        assert f"|{'|'.join(run)}|" in f"|{whole}|"


def place_of(page, text):
    return next({"x": mark["x"], "y": mark["y"]} for mark in painted(page) if mark["text"] == text)


def own_numbers(sentence):
    own = bundled.model("toy-attention").trace(sentence).maps["self"]
    return (part[0, 0] for part in (own.queries, own.keys, own.values, own.weights))


def test_the_painted_numbers_are_the_models_and_hovering_one_works_it_out(tab):
    page = open_flow(tab, "step=13", motion="reduce")
    queries, keys, values, weights = own_numbers(SENTENCE)
    scores = queries @ keys.T
    matrices = [written(matrix, 2) for matrix in (queries, keys, values, weights @ values)]
    matrices += [written(matrix, 1) for matrix in (scores, scores / np.sqrt(2))]
    shares = [f"{weight:.0%}" for weight in weights[2]]
    tab.eventually(lambda: assert_painted(page, *matrices, shares))

    best = written(scores[4, 2], 1)[0]
    page.locator(".panel canvas").hover(position=place_of(page, best))
    (q0, q1), (k0, k1) = written(queries[4], 2), written(keys[2], 2)
    arithmetic = [q0, " × ", k0, "  +  ", q1, " × ", k1, "  =  ", best]
    tab.eventually(lambda: assert_painted(page, arithmetic))

    page.evaluate("paintings.length = 0")
    page.keyboard.press("PageUp")
    tab.expect_address(step="12")
    # With reduced motion, the step is there in full from its first painting.
    assert page.evaluate("paintings[0].some(({ text }) => text === 'chances')")
    expect(page.locator(".panel canvas")).to_have_attribute("aria-busy", "false")


def test_a_changed_word_ripples_through_to_the_models_new_numbers(tab):
    page = open_flow(tab, "step=4", motion="no-preference")
    old, new = (written(list(own_numbers(text))[2], 2) for text in (SENTENCE, PLURAL))
    tab.eventually(lambda: assert_painted(page, old))
    page.locator(".panel canvas").click(position=place_of(page, "girl"))
    tab.expect_address(toy=PLURAL, step="4")
    tab.eventually(lambda: assert_painted(page, new))
    # The new words were painted beside the old values, which the wave had yet to reach.
    texts = page.evaluate("paintings.map((marks) => marks.map(({ text }) => text).join('|'))")
    assert any("|were|" in text and "|".join(old) in text for text in texts)
    assert tab.errors == []
