"""One word in the two texts."""

import numpy as np

from explorer import bundled
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Bars
from explorer.views.page import Page


def word(page: Page) -> Figure:
    typed = page.text("word", "Word", "water").strip().lower()
    texts = {label: bundled.sample(name) for name, label in bundled.SAMPLES.items()}
    rates = np.array([10_000 * text.counts[typed] / text.size for text in texts.values()])
    bars = Bars(list(texts), rates, digits=1)
    return Figure([Frame([bars], notice="Each bar is the word's uses in 10,000 words.")])
