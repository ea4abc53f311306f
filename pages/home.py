"""What is this, and where do I begin?"""

import streamlit as st

from explorer.attention.dot_product import attend
from explorer.ui import (
    address,
    bundled,
    controls,
    formulas,
    parts,
    passages,
    shell,
    texts,
)
from explorer.ui.experiments import start as examples
from explorer.ui.figures import attention as figures

ROLES = {"induction": "Copying head", "previous": "Previous-token head"}
PATHS = {
    "Words as points": (
        "A word becomes a list of numbers, and words used alike land close together.",
        ["map", "compare"],
    ),
    "How attention works": (
        "Give each token a place, decide what it may see, then look inside every head.",
        ["positions", "masks", "attention"],
    ),
    "From your text to a model": (
        "Train two models on a book of your own, and see what they made of it.",
        ["text", "map", "attention"],
    ),
}

parts.header(
    "Attention Explorer",
    "A small language model is reading this sentence in pieces called <i>tokens</i>. "
    "<b>Change a name</b>, and watch where it looks and what it expects next.",
)
model = bundled.decoder("tiny-gpt")
with st.container(key="hero"), controls.row():
    passage = passages.choose(model, examples.HOME_SENTENCE, limit=40, menu=bool(texts.upload()))
    role = controls.menu("Attention head", address.choice("role", ROLES), width=13)

trace = model.trace_ids(passage.ids)
attention, last = trace.maps["self"], len(passage.ids) - 1
head = bundled.known_head("tiny-gpt", "induction" if role == "induction" else "previous_token")
token = address.whole("token", last, 0, last)
title = f"Where one head looks (layer {head[0]}, head {head[1]}). Click any token."
figures.arcs(attention, head, model.predict(trace), title, token)
passage.explain()
parts.try_this(examples.HOME)

for number, (column, (name, (about, stops))) in enumerate(
    zip(st.columns(3), PATHS.items(), strict=True)
):
    with column.container(border=True, height="stretch", gap=None, key=f"path-{number}"):
        st.subheader(name, anchor=False)
        st.write(about)
        for stop in stops:
            shell.link(stop)
with st.container(horizontal=True, vertical_alignment="center"):
    if st.button("Use your text", type="primary", icon=":material/upload_file:"):
        shell.go("text")
    parts.caption(
        "Paste it or upload it. It stays in this server's memory, and only you can see it."
    )

card = bundled.card("tiny-gpt")
parts.caption(
    "The model is tiny-gpt: {:.1f} million numbers, trained by this project on children's stories "
    "and simple prose, with extra practice at copying. Every figure here is computed as you look.",
    card.training["parameters"] / 1e6,
)
parts.folds(lambda: formulas.attention_row(attention, head, token.get()), attend)
