"""The box for a visitor's own word vectors."""

import hashlib

import streamlit as st

from explorer.embeddings import files
from explorer.errors import InputError
from explorer.ui.drawing import words
from explorer.ui.host_parts import upload_box
from explorer.ui.session import uploads
from explorer.views.page import UploadedVectors

KINDS = (
    "Bring your own vectors: word2vec text or binary, GloVe, .vec, or Projector TSV together "
    "with its metadata. Gzipped is fine."
)


def draw() -> None:
    upload_box.draw("vectors", KINDS, _load, files.MAX_BYTES // 10**6)
    if refusal := st.session_state.get("vector_refusal"):
        words.message(refusal, is_problem=True)


def _load(given: upload_box.Files) -> None:
    uploaded = sorted(given, key=lambda file: ("meta" in file[0].lower(), -len(file[1])))
    try:
        if len(uploaded) not in (1, 2):
            raise InputError("Choose one vector file, and for Projector TSV its metadata too.")
        file = files.read_vectors(*(data for _, data in uploaded))
    except InputError as error:
        kept = " The file that you loaded before stays." if uploads.vectors() else ""
        st.session_state["vector_refusal"] = f"{error}{kept}"
        return
    digest = hashlib.sha256(b"".join(hashlib.sha256(data).digest() for _, data in uploaded))
    st.session_state["vector_refusal"] = None
    uploads.keep_vectors(UploadedVectors(uploaded[0][0], digest.hexdigest(), file))
