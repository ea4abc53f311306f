"""The one list of Attention Explorer's pages. Start it with `streamlit run app.py`."""

import streamlit as st

from explorer.ui import shell
from explorer.ui.server.lifespan import lifespan
from explorer.ui.server.routes import middleware, routes
from explorer.ui.shell import Entry

# In the order of a course, which the menu and the index both follow.
SECTIONS = {
    "Start": [
        Entry("", "Home", "home"),
        Entry("text", "Your text", "upload_file"),
        Entry("index", "Index", "search"),
        Entry("marks", "Mark homework", "grading"),
    ],
    "Counting": [
        Entry("tokens", "Tokens", "content_cut"),
        Entry("ngrams", "N-grams", "tag"),
        Entry("counts", "Counts", "table"),
        Entry("next-word", "Next word", "start"),
    ],
    "Embeddings": [
        Entry("vectors", "Words as vectors", "north_east"),
        Entry("map", "Embedding map", "scatter_plot"),
        Entry("compare", "CBOW against skip-gram", "compare_arrows"),
        Entry("training", "Training, step by step", "model_training"),
        Entry("subwords", "Subwords", "abc"),
        Entry("sentences", "Sentences and search", "manage_search"),
        Entry("two-texts", "Two texts", "difference"),
    ],
    "Attention": [
        Entry("self-attention", "Self-attention", "hub"),
        Entry("attention", "Attention heads", "grid_view"),
        Entry("masks", "Masks", "visibility_off"),
        Entry("positions", "Positional encoding", "waves"),
        Entry("transformer", "Inside a transformer", "account_tree"),
        Entry("translation", "Translation", "translate"),
        Entry("why", "Why that word?", "help"),
        Entry("lab", "Train a transformer", "science"),
    ],
    "Further": [
        Entry("long-context", "Long context", "history"),
        Entry("softmax", "Softmax shortcuts", "bolt"),
    ],
}
IN_THE_MENU = [entry.path for entries in SECTIONS.values() for entry in entries]
PATHS = [path for path in IN_THE_MENU if path not in ("index", "marks")]  # Those with figures.


def main() -> None:
    shell.run(SECTIONS)


# A callable and not a script: beside a folder named pages/, a script would be skipped whenever a
# deep link is the first request after a start.
app = st.App(main, routes=routes(), middleware=middleware(), lifespan=lifespan)
