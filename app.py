"""Attention Explorer's navigation. Start it with `streamlit run app.py`."""

import streamlit as st

from explorer.ui import server, shell
from explorer.ui.shell import Lesson

SECTIONS = {
    "Start": [
        Lesson("", "home.py", "Home", "home"),
        Lesson("text", "text.py", "Your text", "upload_file"),
    ],
    "Counting": [
        Lesson("tokens", "tokens.py", "Tokens", "content_cut"),
        Lesson("ngrams", "ngrams.py", "N-grams", "tag"),
        Lesson("counts", "counts.py", "Counts", "table"),
    ],
    "Embeddings": [
        Lesson("map", "map.py", "Embedding map", "scatter_plot"),
        Lesson("compare", "compare.py", "CBOW against skip-gram", "compare_arrows"),
        Lesson("training", "training.py", "Training, step by step", "model_training"),
        Lesson("subwords", "subwords.py", "Subwords", "abc"),
        Lesson("next-word", "next_word.py", "Next word", "start"),
    ],
    "Attention": [
        Lesson("positions", "positions.py", "Positional encoding", "waves"),
        Lesson("masks", "masks.py", "Masks", "visibility_off"),
        Lesson("attention", "attention.py", "Attention heads", "grid_view"),
        Lesson("transformer", "transformer.py", "Inside a transformer", "account_tree"),
        Lesson("translation", "translation.py", "Translation", "translate"),
    ],
    "Further": [
        Lesson("long-context", "long_context.py", "Long context", "history"),
        Lesson("softmax", "softmax.py", "Softmax shortcuts", "bolt"),
    ],
}


def main() -> None:
    shell.run(SECTIONS)


# A callable and not a script: beside a folder named pages/, a script would be skipped whenever a
# deep link is the first request after a start.
app = st.App(main, routes=server.routes(), lifespan=server.lifespan)
