"""The page /index, which has a list in place of a figure."""

import streamlit as st

from explorer.finder.listing import query_box
from explorer.ui.drawing import controls, header, words
from explorer.ui.server.finding import app_index
from explorer.ui.session import address
from explorer.views import spec


def draw() -> None:
    page = spec.load(spec.INDEX)
    header.draw(page, page.views[0], with_lede=True)
    box = query_box(address.current().values)
    with st.container(key="index-box"):
        controls.draw(box)
    words.write(app_index().page(box.value))
    header.draw_corner()
