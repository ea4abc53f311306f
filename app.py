"""Attention Explorer's navigation. Start it with `streamlit run app.py`."""

import streamlit as st

from explorer.ui import server, shell
from explorer.ui.shell import Lesson

SECTIONS = {
    "Start": [
        Lesson("", "home.py", "Home", "home"),
        Lesson("text", "text.py", "Your text", "upload_file"),
    ],
    "Embeddings": [
        Lesson("map", "map.py", "Embedding map", "scatter_plot"),
        Lesson("compare", "compare.py", "CBOW against skip-gram", "compare_arrows"),
    ],
    "Attention": [
        Lesson("positions", "positions.py", "Positional encoding", "waves"),
        Lesson("masks", "masks.py", "Masks", "visibility_off"),
        Lesson("attention", "attention.py", "Attention heads", "grid_view"),
        Lesson("transformer", "transformer.py", "Inside a transformer", "account_tree"),
        Lesson("translation", "translation.py", "Translation", "translate"),
    ],
}


def main() -> None:
    shell.run(SECTIONS)


# A callable and not a script: beside a folder named pages/, a script would be skipped whenever a
# deep link is the first request after a start.
app = st.App(main, routes=server.routes(), lifespan=server.lifespan)
