"""Attention Explorer's navigation. Start it with `streamlit run app.py`."""

import streamlit as st

from explorer.ui import server, shell, turns
from explorer.ui.shell import Entry

SECTIONS = {
    "Start": [
        Entry("", "home.py", "Home", "home"),
        Entry("text", "text.py", "Your text", "upload_file"),
    ],
    "Counting": [
        Entry("tokens", "tokens.py", "Tokens", "content_cut"),
        Entry("ngrams", "ngrams.py", "N-grams", "tag"),
        Entry("counts", "counts.py", "Counts", "table"),
    ],
    "Embeddings": [
        Entry("map", "map.py", "Embedding map", "scatter_plot"),
        Entry("compare", "compare.py", "CBOW against skip-gram", "compare_arrows"),
        Entry("training", "training.py", "Training, step by step", "model_training"),
        Entry("subwords", "subwords.py", "Subwords", "abc"),
        Entry("next-word", "next_word.py", "Next word", "start"),
    ],
    "Attention": [
        Entry("positions", "positions.py", "Positional encoding", "waves"),
        Entry("masks", "masks.py", "Masks", "visibility_off"),
        Entry("attention", "attention.py", "Attention heads", "grid_view"),
        Entry("transformer", "transformer.py", "Inside a transformer", "account_tree"),
        Entry("translation", "translation.py", "Translation", "translate"),
    ],
    "Further": [
        Entry("long-context", "long_context.py", "Long context", "history"),
        Entry("softmax", "softmax.py", "Softmax shortcuts", "bolt"),
    ],
}


def main() -> None:
    with turns.pages.turn():
        shell.run(SECTIONS)


# A callable and not a script: beside a folder named pages/, a script would be skipped whenever a
# deep link is the first request after a start.
app = st.App(main, routes=server.routes(), lifespan=server.lifespan)
