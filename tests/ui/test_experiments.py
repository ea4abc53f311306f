"""Press every "Try this" button, and check its claim against what the page then draws."""

from importlib import import_module

import pytest

from explorer.ui.experiments import attention, counting, embeddings, further, start, transformer
from scripts import browser
from tests.ui.claims import CHECKS

for topic in ("start", "counting", "embeddings", "attention", "further"):
    pytest.register_assert_rewrite(f"tests.ui.claims.{topic}")
    import_module(f"tests.ui.claims.{topic}")

LISTS = [
    start.HOME, start.TEXT, counting.TOKENS, counting.NGRAMS, counting.COUNTS, embeddings.MAP,
    embeddings.COMPARE, embeddings.TRAINING, embeddings.SUBWORDS, counting.NEXT_WORD,
    attention.POSITIONS, attention.MASKS, attention.HEADS, transformer.TRANSFORMER,
    transformer.TRANSLATION, further.LONG_CONTEXT, further.SOFTMAX,
]  # fmt: skip
PAGES = dict(zip(browser.PAGES, LISTS, strict=True))


@pytest.mark.parametrize(
    ("page", "experiment"),
    [pytest.param(page, each, id=each.label) for page in PAGES for each in PAGES[page]],
)
def test_the_claim_holds(visit, page, experiment):
    session = visit(page).wait().press(experiment.label).wait()
    assert experiment.claim in session.text
    CHECKS[experiment.label](session)
