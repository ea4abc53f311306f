"""Sending a figure to the browser, hearing what was chosen there, and mirroring the address."""

import json
from typing import Any

import streamlit as st

from explorer.figures import packing
from explorer.ui import component, internals
from explorer.ui.internals import batches
from explorer.ui.session import address, forgetting, student, uploads
from explorer.views.params import LONGEST_TEXT
from explorer.views.spec import View
from explorer.visits import guide
from explorer.visits.answer import Answer

SHEETS = ("figure.css", "board.css", "prose.css")


def draw(answer: Answer, view: View) -> None:
    """`styles/app.css` keeps the room for it until the browser has drawn it."""
    if answer.picture is None:
        return
    here = address.current()
    names = answer.picture.params
    if st.session_state.pop("figure_spoke", False):
        answer.drop_rejected_choices(here)
    key = f"figure-{address.open_path()}-{view.id}"

    def store() -> None:
        chosen = st.session_state[key].get("chosen")
        st.session_state["figure_spoke"] = True
        batches.allow_patch()
        for name in names if isinstance(chosen, dict) else ():
            if isinstance(value := chosen.get(name), str):
                here.write(name, value[:LONGEST_TEXT], stamp=False)

    data = packing.addressed(
        answer.picture.envelope,
        **answer.label(here),
        page=address.open_path(),
        follow=bool(st.session_state.get("maths")),  # Its formulas need to hear of every step.
        presenter=address.is_presenting(),
    )
    component.of("figure", "mount.js", *SHEETS)(key=key, data=data, on_chosen_change=store)


def mirror_place(*, is_open: bool = True) -> None:
    """Tell the browser's history where this run is, before any slow work."""
    data = _wrap("history", _mirror() | {"isOpen": is_open})
    with st.container(key="history"):
        component.of("history", "mount.js")(key="history-mirror", data=data)


def mirror_address(answer: Answer | None = None, title: str = "") -> None:
    """The address as the run has left it, and the Report button. With an answer, Save as well."""
    key = f"address-{address.open_path()}"

    def hear() -> None:
        chosen = st.session_state[key].get("chosen")
        if chosen == {"forget": "everything"}:
            forgetting.forget_everything()
        elif isinstance(chosen, dict) and "errands" in chosen:
            for errand in json.loads(chosen["errands"]):
                _run_errand(errand)

    contents = _mirror() | {
        "hasText": uploads.text() is not None,
        "figure": answer.words(title, address.open_path(), address.current()) if answer else None,
        "guess": st.session_state.pop("guess_for_report", None),
    }
    data = _wrap("address", contents)
    component.of("figure", "mount.js", *SHEETS)(key=key, data=data, on_chosen_change=hear)


def _run_errand(errand: dict[str, Any]) -> None:
    """`Errand` in figures/static/editor/corner.js. The static site has them as events."""
    visit = address.visit()
    if errand["do"] == "try_draft":
        visit.marks = student.current().marks
        problem = guide.try_draft(visit, errand["fields"])
    else:
        visit.arrive(errand["path"], errand["values"])
        problem = guide.settle(visit, has_arrived=True)
    if problem:
        st.session_state["lesson_problem"] = problem


def _mirror() -> dict[str, object]:
    """`Mirror` in figures/static/history.js."""
    return address.visit().mirror() | {
        "arrival": address.last_arrival(),
        "isOpen": True,
        "session": internals.session_id(),
        "forgottenAt": student.current().forgotten_at,
    }


def _wrap(drawing: str, contents: dict[str, object]) -> bytes:
    return packing.addressed(
        packing.envelope(contents, arrays={}),
        drawing=drawing,
        page=address.open_path(),
        params={},
        presenter=address.is_presenting(),
    )
