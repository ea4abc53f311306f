"""The "Try this" buttons, and the claim of the experiment that is set up."""

from collections.abc import Mapping, Sequence

import streamlit as st

from explorer import bundled
from explorer.ui.drawing import words
from explorer.ui.session import address
from explorer.ui.session.address import Address
from explorer.ui.session.uploads import OWN_MODELS
from explorer.views.spec import Experiment

# Parameters that only move the eye, and so leave an experiment standing.
LOOKING = {"step", "token", "stage", "camera", "cluster"}
EXAMPLES = {"typed", "wikipedia", "toy", *bundled.SAMPLES, *bundled.DIARIES}


def draw(experiments: Sequence[Experiment]) -> None:
    """A claim is about the page's own example, so a visitor on their own text is told first."""
    if not experiments:
        return
    here = address.current()
    heading = "**Try this**"
    if _is_on_own_text(here.values):
        heading += " on our example"
    with st.container(horizontal=True, vertical_alignment="center", key="try-this"):
        st.markdown(heading, width="content")
        for experiment in experiments:
            st.button(experiment.label, on_click=_set_up, args=[here, experiment])
        if here.before_experiment and not _is_on_own_text(here.values):
            back = [here.before_experiment]
            st.button("Back to your text", on_click=here.replace, args=back, type="primary")
    for experiment in experiments:
        if _is_set_up(experiment, here.for_view):
            words.message(experiment.claim)


def _is_on_own_text(values: Mapping[str, str]) -> bool:
    sources = {values.get(name, "typed") for name in ("source", "source_b")}
    return not sources <= EXAMPLES or values.get("model") in OWN_MODELS


def _set_up(here: Address, experiment: Experiment) -> None:
    own = here.for_view if _is_on_own_text(here.values) else here.before_experiment
    here.replace(experiment.settings)
    here.before_experiment = own


def _is_set_up(experiment: Experiment, values: Mapping[str, str]) -> bool:
    differing = {name for name, _ in set(experiment.settings.items()) ^ set(values.items())}
    return differing <= LOOKING - set(experiment.settings)
