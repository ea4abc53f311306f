"""News of a visitor's upload, at the top of whichever page they are on."""

import streamlit as st

from explorer.figures import safe
from explorer.ui.drawing import progress, words
from explorer.ui.host_parts import upload_box
from explorer.ui.session import address, navigation, uploads
from explorer.ui.session.deliveries import Delivery, Kind
from explorer.views import spec
from explorer.views.common.texts import SECOND_UPLOAD, UPLOAD, sources_named
from explorer.visits.wording import without_upload

# Where each box stands in sight, and shows its own refusal.
VIEW_OF_BOX = {"text": "text/text", "vectors": "map/files", "model": "lab/text"}
NO_SECOND_TEXT = (
    "This link was made on a second uploaded text, which the server does not have. "
    "Until you load it under Upload, another text stands in for it."
)


def draw() -> None:
    upload_box.draw_lookout()
    uploads.catch_up()
    deliveries = dict(uploads.own().deliveries)
    for kind, delivery in deliveries.items():
        if request := delivery.request:
            progress.watch([request], f"Reading {safe.count(len(delivery.files), 'file')}")
        elif delivery.refusal:
            _tell_of_refusal(kind, delivery)
    if "text" in deliveries and deliveries["text"].is_unread:
        return
    if uploads.text_is_gone():
        _tell_of_missing_text(
            "Your text is no longer on the server. It is dropped when the server restarts, and "
            "90 minutes after your last visit. Until you load it again, pages show examples.",
            can_dismiss=True,
        )
    elif address.current().values.get("source") == UPLOAD and uploads.text() is None:
        _tell_of_missing_text(without_upload(address.current().values))
    elif _lacks_second_text():
        words.message(NO_SECOND_TEXT)


def _tell_of_refusal(kind: Kind, delivery: Delivery) -> None:
    """It stays until the visitor moves on, since any job that ends has the page run again."""
    path = address.open_path()
    here = f"{path}/{spec.load(path).view_at(address.current().values).id}"
    delivery.told_in.add(here)
    if delivery.told_in == {here} and here != VIEW_OF_BOX.get(kind):
        words.message(delivery.refusal, is_problem=True)


def _lacks_second_text() -> bool:
    is_wanted = SECOND_UPLOAD in sources_named(address.current().values)
    own = uploads.own()
    return is_wanted and own.second_text is None and "second text" not in own.deliveries


def _tell_of_missing_text(sentence: str, *, can_dismiss: bool = False) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        words.message(sentence)
        if address.open_path() != "text":
            navigation.link("text", "Load the file")
        if can_dismiss:
            st.button("Go on without it", on_click=uploads.dismiss_missing_text)
