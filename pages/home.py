"""What is this, and where do I begin?"""

import os

import segno
import streamlit as st

from explorer.ui import (
    address,
    bundled,
    classroom,
    controls,
    formulas,
    guide,
    parts,
    passages,
    safe,
    shell,
    texts,
)
from explorer.ui.experiments import start as examples
from explorer.ui.figures import attention as figures

ROLES = {"induction": "Copying head", "previous": "Previous-token head"}


def show_folds() -> None:
    from explorer.attention.dot_product import attend  # It imports torch.

    parts.folds(lambda: formulas.attention_row(attention, head, token.get()), attend)


parts.header(
    "Attention Explorer",
    "A small language model is reading this sentence in pieces called <i>tokens</i>. "
    "<b>Change a name</b>, and watch where it looks and what it expects next.",
)
with st.container(key="hero"), controls.row():
    has_texts = bool(texts.upload() or classroom.texts())
    text = passages.choose_text(examples.HOME_SENTENCE, menu=has_texts)
    role = controls.menu("Attention head", address.choice("role", ROLES), width=13)

# After a start this waits for torch, so it comes after the controls, which can load meanwhile.
model = bundled.decoder("tiny-gpt")
passage = passages.read(model, text, limit=40)
trace = model.trace_ids(passage.ids)
attention, last = trace.maps["self"], len(passage.ids) - 1
head = bundled.known_head("tiny-gpt", "induction" if role == "induction" else "previous_token")
token = address.whole("token", last, 0, last)
title = f"Where one head looks (layer {head[0]}, head {head[1]}). Click any token."
figures.arcs(attention, head, model.predict(trace), title, token)
passage.explain()
parts.try_this(examples.HOME)

if texts.offer_class_texts():
    shell.go("text")
with st.container(horizontal=True, vertical_alignment="center"):
    if st.button("Use your text", type="primary", icon=":material/upload_file:"):
        shell.go("text")
    if url := os.environ.get(classroom.URL):
        with st.popover("Invite the class", icon=":material/qr_code:"):
            code = segno.make(url, micro=False).png_data_uri(scale=12)
            parts.write(
                safe.fill(
                    '<img class="code" src="{0}" alt="A QR code for {1}"><p class="code">{1}</p>',
                    code,
                    url,
                )
            )
    parts.caption(
        "Paste it or upload it. It stays in this server's memory, and only you can see it."
    )
lessons = list(classroom.lessons().items())
for first in range(0, len(lessons), 3):
    for column, (name, lesson) in zip(st.columns(3), lessons[first : first + 3], strict=False):
        with column.container(border=True, height="stretch", gap=None):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                parts.write(safe.fill('<h2 class="card">{}</h2>', lesson.title))
                if st.button(
                    "Start", f"start-{name}", help=f"A lesson of {len(lesson.steps)} steps"
                ):
                    guide.go(name, lesson, 1)
            parts.caption("{}", lesson.about)

card = bundled.card("tiny-gpt")
parts.caption(
    "The model is tiny-gpt: {:.1f} million numbers, trained by this project on children's stories "
    "and simple prose, with extra practice at copying. Every figure here is computed as you look.",
    card.training["parameters"] / 1e6,
)
show_folds()
