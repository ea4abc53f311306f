"""What the server does ahead of time, so that no visitor is the first to wait for it.

All of it would slow a page that ran beside it. So only what every page needs is done at once, and
the rest waits until no page has run for a while.
"""

import gc
import threading
from importlib import import_module

from explorer.ui import internals
from explorer.ui.server import turns

LULL_SECONDS = 3  # By then a browser has drawn what it was sent.
LONGEST_WAIT = 10  # For the first page, and for the first lull, which a class may never leave.


def load_the_app() -> None:
    """While the first browser is still loading Streamlit's own code."""
    try:
        import_module("explorer.ui.run")
    finally:
        gc.freeze()  # What has been imported need never be searched for garbage.
        gc.set_threshold(20_000)  # At the usual 700, every rerun sets off dozens of searches.
        gc.enable()


def warm_up() -> None:
    from explorer.figures.chart import vega_library
    from explorer.jobs.lanes import compile_umap_once
    from explorer.views.common.text_training import train_class_models
    from explorer.views.common.word_training import train_class_texts

    turns.pages.has_served.wait(LONGEST_WAIT)  # The first browser may be on its way.
    turns.pages.wait_for_lull(LULL_SECONDS, at_most=LONGEST_WAIT)
    vega_library()
    internals.skip_chart_checks()
    threading.Thread(target=open_every_page, daemon=True).start()
    train_class_texts()
    threading.Thread(target=train_class_models, daemon=True).start()
    compile_umap_once()


def open_every_page() -> None:
    """That loads their modules, models and sample texts. torch is too large to load unasked."""
    from explorer.views import spec
    from explorer.views.headless import ImpatientPage
    from explorer.visits.answer import run_view

    for page in map(spec.load, spec.paths()):
        if not page.views[0].needs:
            turns.pages.wait_for_lull(LULL_SECONDS)
            run_view(page, ImpatientPage({}))
