import html
import json
import re
import time
from itertools import chain

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

import app  # noqa: F401  # Loaded outside a script run, as a server loads it.
from explorer import locations
from explorer.jobs import tasks


class Visit:
    """One session of the whole app, without a browser."""

    def __init__(self, page, **parameters):
        self.app = AppTest.from_string("from app import main\nmain()", default_timeout=120)
        self.run()
        self.go(page, **parameters)

    def go(self, page, **parameters):
        self.page = page
        self.app.switch_page(str(locations.PAGES / f"{page.replace('-', '_') or 'home'}.py"))
        self.app.query_params = parameters
        if parameters:
            self.app.session_state["page"] = None  # As a link does, even to the same page.
        return self.run()

    def run(self):
        self.app.run()
        assert not self.app.exception, (
            self.app.exception[0].message,
            self.app.exception[0].stack_trace,
        )
        if (page := self.app.session_state["page"]) != getattr(self, "page", page):
            self.page = page  # The app has moved on by itself, and AppTest does not follow.
            self.app.switch_page(str(locations.PAGES / f"{page.replace('-', '_') or 'home'}.py"))
            self.app.query_params = {}
        return self

    def set(self, name, value):
        name = f"{self.page}-{name}"
        generation = self.app.session_state["widgets"][name].generation
        self.app.get_by_key(f"{name}#{generation}").set_value(value)
        return self.run()

    def press(self, label):
        next(button for button in self.app.button if button.label == label).click()
        return self.run()

    def upload(self, **files):
        for name, data in files.items():
            self.app.file_uploader[0].upload(f"{name}.txt", data)
        return self.run()

    def paste(self, text):
        self.app.text_area(key="pasted").set_value(text)
        return self.press("Use this text")

    def wait(self):
        """Until no job is running."""
        deadline = time.monotonic() + 240
        while any(button.label == "Cancel" for button in self.app.button):
            assert time.monotonic() < deadline
            time.sleep(0.2)
            self.run()
        return self

    @property
    def markup(self):
        return " ".join(part.value for part in self.app.html if "<style>" not in part.value)

    @property
    def text(self):
        return html.unescape(re.sub(r"<[^>]+>", "", self.markup))

    @property
    def figures(self):
        """What each browser figure was sent, by its name."""
        opened = {}
        for element in self.app.get("bidi_component"):
            data = element.proto.bytes
            offset = 4 + int.from_bytes(data[:4], "little")
            header = json.loads(data[4:offset])
            figure = header["data"] | {name: pair[0] for name, pair in header["params"].items()}
            for name, size in header["arrays"]:
                figure[name] = np.frombuffer(data, "<f4", size, offset)
                offset += 4 * size
            opened[header["figure"]] = figure
        return opened

    @property
    def frames(self):
        """The board's frames, each with its panels in one list."""
        board = self.figures["board"]

        def restore(value):
            if isinstance(value, list):
                return list(map(restore, value))
            if not isinstance(value, dict):
                return value
            if "$shared" in value:
                return restore(board["shared"][value["$shared"]])
            return (
                board[value["$array"]]
                if "$array" in value
                else {k: restore(v) for k, v in value.items()}
            )

        frames = restore(board["frames"])
        return [
            f | {"panels": [*filter(None, [f["banner"]]), *chain(*f["columns"])]} for f in frames
        ]

    @property
    def frame(self):
        name = self.figures["board"]["stepper"]
        return self.frames[int(self.figures["board"][name]) if name else 0]

    @property
    def panels(self):
        return self.frame["panels"]

    @property
    def has_picture(self):
        figures = set(self.figures) - {"address"}
        return bool(figures or self.app.get("vega_lite_chart") or "<table" in self.markup)

    @property
    def address(self):
        return self.figures["address"]["values"]


@pytest.fixture
def visit(monkeypatch):
    # Compiling UMAP in the background would only slow the other tests down.
    monkeypatch.setattr(tasks, "warm_up", lambda lane: None)
    return Visit
