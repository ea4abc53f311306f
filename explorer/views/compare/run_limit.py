"""The most training that one visitor may ask of a shared server, or of their browser."""

import math
from dataclasses import replace
from typing import Any

from explorer import locations
from explorer.embeddings.cost import examples_a_word, products, rows_an_example
from explorer.embeddings.settings import Settings
from explorer.figures import safe
from explorer.text.vocabulary import EncodedText
from explorer.views.layout import Button, Refusal

# A browser is far slower than the compiled kernel, but it keeps nobody else waiting.
MOST_PRODUCTS = 1e11 if locations.IN_BROWSER else 2e11  # About a minute, or two in a browser.
HOST = "a browser" if locations.IN_BROWSER else "this shared server"


def check_size(text: EncodedText, run: Settings, letter: str) -> None:
    """A refusal names the run and all that makes it large, and offers only changes that suffice."""
    excess = products(text, run) / MOST_PRODUCTS
    if excess <= 1:
        return
    rows = rows_an_example(text, run)
    buttons = remedies(text, run, letter)
    advice = "Any one of these makes it fit:" if buttons else "No single change makes it fit."
    raise Refusal(
        f"Run {letter.upper()} is {math.ceil(10 * excess) / 10:,.1f} times the work that "
        f"{HOST} allows: {len(text.ids):,} words × {safe.count(run.epochs, 'epoch')} "
        f"× {safe.count(examples_a_word(run), 'example')} a word × {rows:,} rows scored for each, "
        f"at width {run.dim}. In Python, explorer.train_word2vec has no limit. {advice}",
        buttons,
    )


def remedies(text: EncodedText, run: Settings, letter: str) -> list[Button]:
    """For each setting that could mend it alone, the least change that does."""

    def fits(**change: Any) -> bool:
        return products(text, replace(run, **change)) <= MOST_PRODUCTS

    buttons = []
    if fits(objective="negative"):
        buttons.append(Button("Negative sampling", {f"{letter}_objective": "negative"}))
    if fits(architecture="cbow"):
        buttons.append(Button("CBOW", {f"{letter}_model": "cbow"}))
    for setting, label in {"epochs": "Epochs", "window": "Window", "dim": "Width"}.items():
        smaller = range(getattr(run, setting) - 1, 0, -1)
        if value := next((each for each in smaller if fits(**{setting: each})), None):
            buttons.append(Button(f"{label}: {value}", {f"{letter}_{setting}": str(value)}))
    return buttons
