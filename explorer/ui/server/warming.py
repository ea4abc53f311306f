"""What the server does ahead of time, so that no visitor is the first to wait for it.

All of it would slow a page that ran beside it. So only what the first page needs is done at once,
and the rest waits until no page has run for a while.
"""

import gc
import threading
from contextlib import suppress
from importlib import import_module
from queue import Empty, Full, Queue

from explorer.ui import internals
from explorer.ui.server import turns

LULL_SECONDS = 3  # By then a browser has drawn what it was sent.
LONGEST_WAIT = 10  # For the first page, and for the first lull, which a class may never leave.

_first_page: Queue[str] = Queue(maxsize=1)


def expect(path: str) -> None:
    """A browser has asked for this page, and will need a second to start Streamlit."""
    with suppress(Full):
        _first_page.put_nowait(path)


def load_the_app() -> None:
    """While the first browser is still loading Streamlit's own code."""
    try:
        import_module("explorer.ui.run")
    finally:
        gc.freeze()  # What has been imported need never be searched for garbage.
        gc.set_threshold(20_000)  # At the usual 700, every rerun sets off dozens of searches.
        gc.enable()


def warm_up() -> None:
    with suppress(Empty):
        open_page(_first_page.get(timeout=LONGEST_WAIT))
        turns.pages.has_served.wait(LONGEST_WAIT)
    turns.pages.wait_for_lull(LULL_SECONDS, at_most=LONGEST_WAIT)
    _warm_the_rest()


def _warm_the_rest() -> None:
    from explorer.figures.chart import vega_library
    from explorer.jobs.lanes import compile_umap_once
    from explorer.views.common.text_training import train_class_models
    from explorer.views.common.word_training import train_class_texts

    vega_library()
    internals.skip_chart_checks()
    threading.Thread(target=open_every_page, daemon=True).start()
    train_class_texts()
    threading.Thread(target=train_class_models, daemon=True).start()
    compile_umap_once()


def open_every_page() -> None:
    from explorer.views import spec

    for path in spec.paths():
        turns.pages.wait_for_lull(LULL_SECONDS)
        open_page(path)


def open_page(path: str) -> None:
    """That loads its modules, models and sample texts. torch is too large to load unasked."""
    from explorer.views import spec
    from explorer.views.headless import ImpatientPage
    from explorer.visits.answer import run_view

    if path in spec.paths() and not spec.load(path).views[0].needs:
        run_view(spec.load(path), ImpatientPage({}))
