import html
import io
import json
import re
import time
from contextlib import suppress

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

import app  # noqa: F401  # Loaded outside a script run, as a server loads it.
from explorer.jobs import lanes
from explorer.ui import host, internals
from explorer.ui.session import belongings


class Visit:
    """One session of the whole app, without a browser."""

    def __init__(self, page, *, browser=None, **parameters):
        """With another visit's `browser`, this is a reload or a second tab."""
        self.app = AppTest.from_string("from app import main\nmain()", default_timeout=120)
        if browser:
            self.app.session_state["browser"] = browser
        self.run()
        self.go(page, **parameters)

    def go(self, page, **parameters):
        self._turn_to(page)
        self.app.query_params = parameters
        if parameters:
            self.app.session_state["arrival"] = None  # As a link does, even to the same page.
        return self.run()

    def _turn_to(self, page):
        """AppTest's own `switch_page` knows only pages that are scripts."""
        self.page = page
        self.app._page_hash = calc_hash(page or "home")

    def run(self):
        self.app.run()
        assert not self.app.exception, (
            self.app.exception[0].message,
            self.app.exception[0].stack_trace,
        )
        if (page := self.app.session_state["visit"].path) != getattr(self, "page", page):
            self._turn_to(page)  # The app has moved on by itself, and AppTest does not follow.
            self.app.query_params = {}
            if not self.sent["history"]["isOpen"]:
                return self.run()  # A browser asks for the right page.
        return self

    @property
    def browser(self):
        return self.app.session_state["browser"]

    def widget(self, name):
        for key, widget in self.app.session_state["widgets"].items():
            with suppress(KeyError):  # It was drawn in another tab.
                if key.startswith(f"{self.page}-{name}-"):
                    return self.app.get_by_key(f"{key}-{widget.generation}")
        raise KeyError(name)

    def set(self, name, value):
        self.widget(name).set_value(value)
        return self.run()

    def open_tab(self, label):
        """As a click does. AppTest has no way to click a tab."""
        if label not in [tab.label for tab in self.app.tabs]:
            self.app.menu_button(key="other-views").click(label)
            return self.run()
        states = self.app._tree.get_widget_states()
        tabs = next(each for each in self.app.get("tab_container") if each.proto.tab_container.id)
        states.widgets.add(id=tabs.proto.tab_container.id, string_value=label)
        self.app._run(states)
        return self.run()

    def press(self, label):
        next(button for button in self.app.button if button.label == label).click()
        return self.run()

    @property
    def boxes(self):
        """What each of the page's upload boxes was told."""
        parts = [each.proto for each in self.app.get("bidi_component")]
        return [json.loads(each.json) for each in parts if each.component_name.endswith("box")]

    def post(self, files, box=0):
        """As the server does with what a box sends it."""
        told = self.boxes[box]
        belongings.with_upload_key(told["key"]).deliver(told["kind"], files)
        return self.run()

    def hand_over(self, **files):
        return self.post([(f"{name}.txt", data) for name, data in files.items()])

    def upload(self, **files):
        return self.hand_over(**files).wait("Reading")

    def paste(self, text):
        self.app.text_area(key="pasted").set_value(text)
        return self.press("Use this text").wait("Reading")

    def wait(self, doing=""):
        """Until no job is running, or none whose key begins with `doing`."""
        deadline, pause = time.monotonic() + 240, 0.05
        while any(
            (each.key or "").startswith(f"cancel-{doing.lower()}") for each in self.app.button
        ):
            assert time.monotonic() < deadline
            time.sleep(pause)
            pause = min(1.5 * pause, 0.5)  # Each run of the page takes time from the job.
            self.run()
        return self

    @property
    def markup(self):
        """The page's words, with the sentence of the figure's open frame."""
        parts = [part.value for part in self.app.html if "<style>" not in part.value]
        return " ".join([*parts, self.frame["notice"] if self.has_figure else ""])

    @property
    def text(self):
        return html.unescape(re.sub(r"<[^>]+>", "", self.markup))

    @property
    def sent(self):
        """What the browser was sent: the "board", and the "address" that it mirrors."""
        opened = (
            unpack(each.proto.bytes) for each in self.app.get("bidi_component") if each.proto.bytes
        )
        return {label["drawing"]: label | contents for label, contents in opened}

    @property
    def has_figure(self):
        return "board" in self.sent

    @property
    def frame(self):
        board = self.sent["board"]
        step = int(board["params"][board["stepper"]][0]) if board["stepper"] else 0
        return restore(board["frames"][step], board)

    @property
    def panel(self):
        return self.frame["columns"][0][0]

    @property
    def address(self):
        return self.sent["address"]["values"]


def unpack(data):
    stream = io.BytesIO(data)
    label, contents = (
        json.loads(stream.read(int.from_bytes(stream.read(4), "little"))) for _ in "ab"
    )
    arrays = {
        name: np.frombuffer(stream.read(4 * size), "<f4") for name, size in contents["arrays"]
    }
    return label, contents | {"arrays": arrays}


def restore(value, board):
    if isinstance(value, list):
        return [restore(each, board) for each in value]
    if not isinstance(value, dict):
        return value
    if "$shared" in value:
        return restore(board["shared"][value["$shared"]], board)
    if "$array" in value:
        return board["arrays"][value["$array"]]
    return value.get("$json") or {name: restore(each, board) for name, each in value.items()}


@pytest.fixture
def visit(monkeypatch):
    # Compiling UMAP in the background would only slow the other tests down.
    monkeypatch.setattr(lanes, "warm_up", lambda lane: None)
    # A view that one test shared would not see the next test's class texts or models.
    monkeypatch.setattr(host, "SHARED_SECONDS", 0)
    monkeypatch.setattr(internals, "is_connected", lambda session: True)  # There is no server.
    return Visit
