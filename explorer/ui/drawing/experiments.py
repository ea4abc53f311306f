"""The "Try this" buttons, and the claim of the experiment that is set up."""

from collections.abc import Sequence

import streamlit as st

from explorer.ui.drawing import words
from explorer.ui.session import address
from explorer.views.spec import Experiment
from explorer.visits.experiments import can_go_back, is_on_own_text, is_set_up, set_up


def draw(experiments: Sequence[Experiment]) -> None:
    if not experiments:
        return
    here = address.current()
    heading = "**Try this**"
    if is_on_own_text(here.values):
        heading += " on our example"
    with st.container(horizontal=True, vertical_alignment="center", key="try-this"):
        st.markdown(heading, width="content")
        for experiment in experiments:
            st.button(experiment.label, on_click=set_up, args=[here, experiment])
        if can_go_back(here):
            back = [here.before_experiment]
            st.button("Back to your text", on_click=here.replace, args=back, type="primary")
    for experiment in experiments:
        if is_set_up(here, experiment):
            words.message(experiment.claim)
