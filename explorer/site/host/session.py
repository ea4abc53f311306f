"""What the worker calls: hear events, work on a job, and draw the page.

Any of these may need a pack that is not there yet. The worker then downloads it, and calls again.
"""

import base64
import json
import os
import pickle
from collections import deque
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from explorer import cache, classroom, locations
from explorer.figures import saved
from explorer.figures.chart import vega_library
from explorer.finder.listing import Index
from explorer.site.host import anatomy, worked
from explorer.site.host.events import Tab
from explorer.site.host.jobs import Jobs
from explorer.site.host.running import BrowserPage
from explorer.site.host.storage import Storage
from explorer.site.host.uploads import Uploads
from explorer.views import spec
from explorer.views.common.texts import UPLOAD
from explorer.views.layout import ProgressBar
from explorer.visits import guide, homework, pins, services, sheet_words
from explorer.visits.answer import Answer, run_view

# What the builder adds to the bundled files.
SITE = locations.ROOT / "site"
ABOUT = SITE / "about.json"
READY_MADE = SITE / "ready-made"
CLASS_TEXTS = SITE / "class-texts"
CLASS_LESSONS = SITE / "lessons"
VEGA = SITE / "vega.js"

SECONDS_AT_A_TIME = 0.04  # Of a job, before the visitor is heard again.

Reply = dict[str, Any]


class Session:
    def __init__(self, kept: Mapping[str, memoryview], url: str = "") -> None:
        """`url` is the site's own address, to which saved figures and sheets link."""
        os.environ[classroom.URL] = url
        take_up_class()
        about = json.loads(ABOUT.read_bytes())
        self._menu = about["menu"]
        sections = {name: [path for path, _ in pages] for name, pages in self._menu.items()}
        self._index = Index(sections, about["pictures"], pages_are_folders=True)
        self._events: deque[dict[str, Any]] = deque()
        self._answer: Answer | None = None  # Until something happens that may change it.
        self._is_live = True  # Or else that answer is a worked example.
        storage = Storage({name: bytes(content) for name, content in kept.items()})
        jobs = Jobs(READY_MADE, storage, about["edition"])
        self.tab = Tab(storage, jobs, Uploads(jobs, storage))
        for name, marks in (storage.get_json("marks") or {}).items():
            self.tab.visit.marks[name] = {int(step): is_right for step, is_right in marks.items()}
        self._has_had_text = False

    def hear(self, event: dict[str, Any]) -> None:
        self._events.append(event)

    def work(self) -> bool:
        """Give a job a slice of time. Returns whether it has ended."""
        has_ended = self.tab.jobs.is_busy and self.tab.jobs.work(SECONDS_AT_A_TIME)
        if has_ended:
            self._answer = None
        return has_ended

    def draw(self) -> Reply:
        """`Screen` in browser/screen.js."""
        tab = self.tab
        self._catch_up()
        guidance = guide.guidance(tab.visit)
        is_covered = guidance.instead or homework.hides_page(tab.visit)
        has_view = not is_covered and tab.visit.path in spec.paths()
        answer = self._find_answer() if has_view else None
        is_presenting = tab.visit.is_presenting(is_in_a_frame=tab.is_in_a_frame)
        screen = anatomy.Screen(
            self._menu,
            self._index,
            tab.visit,
            tab.uploads,
            guidance,
            answer,
            is_presenting,
            tab.open_folds,
            tab.remark,
        )
        page = spec.load(tab.visit.path)
        reply = {
            "html": anatomy.draw(screen).markup,
            "title": f"{page.title} · Attention Explorer",
            "mirror": tab.visit.mirror(),
            "isPresenting": is_presenting,
            "picture": self._picture(answer) if answer else None,
            "guess": guidance.for_report,
            "sheet": sheet_words.on_screen(tab.visit),
            "fileToSave": tab.file_to_save,
            "isWorking": tab.jobs.is_busy,
        }
        tab.file_to_save = None
        if tab.visit.marks:
            tab.storage.put_json("marks", tab.visit.marks)
        return reply | {"toKeep": tab.storage.take_changes()}

    def serve(self, name: str, arguments: str, files: list[tuple[str, memoryview]]) -> str:
        """One of `visits/services.py`. The arguments and the reply are JSON, as in the app."""
        if saved.CHART_SCRIPT in arguments:
            cache.shared.pin_result(vega_library, VEGA.read_bytes())
        read = [(file_name, bytes(content)) for file_name, content in files]
        return json.dumps(services.serve(name, json.loads(arguments), read))

    def suggestions(self, query: str) -> str:
        """For the search box in the menu bar."""
        return self._index.suggestions(query).markup

    def _catch_up(self) -> None:
        """An event leaves the queue only once it has been acted on, whole."""
        tab = self.tab
        while self._events:
            arguments = dict(self._events[0])
            tab.remark = ""
            try:
                getattr(tab, arguments.pop("do"))(**arguments)
            except Exception:
                self._events.popleft()  # Or it would fail again, before every later event.
                raise
            self._events.popleft()
            self._answer = None
            guide.settle(tab.visit, has_arrived=False)
        for kind in tab.uploads.collect():
            self._point_pages_at(kind)
            self._answer = None

    def _point_pages_at(self, kind: str) -> None:
        visit, uploads = self.tab.visit, self.tab.uploads
        is_new = uploads.is_new(kind)
        # After a reload, a link says what its own page shows.
        linked = visit.path if visit.here.for_view and not is_new else None
        if kind == "text":
            # A first text may be the file that a link asked for, so that link keeps its places.
            visit.use_text(UPLOAD, keep_places=not self._has_had_text, but=linked)
            self._has_had_text = True
        elif kind == "second text" and linked != "two-texts":
            visit.use_second_text(has_first="text" in uploads.texts)
        elif kind == "vectors" and is_new:
            visit.use_vectors()

    def _find_answer(self) -> Answer:
        """While a job goes on, only a view that follows it is run again."""
        parts = self._answer.layout.above if self._answer else []
        if self._answer is None or any(
            isinstance(each, ProgressBar) and each.live for each in parts
        ):
            self._answer = self._run_view()
            self.tab.layout = self._answer.layout
        return self._answer

    def _run_view(self) -> Answer:
        tab, here = self.tab, self.tab.visit.here
        page = spec.load(tab.visit.path)
        view = page.view_at(here.values)
        task = homework.open_task(tab.visit)
        values = task.values(tab.visit) if task else here.for_view
        example = worked.find(READY_MADE, tab.visit.path, page, values, task)
        self._is_live = example is None
        if example:
            return worked.shown(example, page, values)
        answer = run_view(page, BrowserPage(values, tab.uploads, tab.jobs), task)
        if pins.follow(here, view.id, answer.counted_tokens):
            answer = run_view(page, BrowserPage(here.for_view, tab.uploads, tab.jobs), task)
        if tab.has_picture_chosen:
            tab.has_picture_chosen = False
            answer.drop_rejected_choices(here)
        return answer

    def _picture(self, answer: Answer) -> Reply | None:
        if answer.picture is None:
            return None
        visit = self.tab.visit
        page = spec.load(visit.path)
        view = page.view_at(visit.here.values)
        # The formulas under "The maths" need to hear of every step.
        label = {"page": visit.path, "follow": "maths" in self.tab.open_folds and self._is_live}
        return {
            "envelope": answer.picture.envelope,
            "label": answer.label(visit.here) | label,
            "words": answer.words(page.title_of(view), visit.path, visit.here),
            "scripts": answer.picture.scripts,
            "isLive": self._is_live,
        }


def take_up_class() -> None:
    """The lecturer's lessons, and their texts as the builder read them."""
    if CLASS_LESSONS.exists():
        os.environ[classroom.LESSONS] = str(CLASS_LESSONS)
    if CLASS_TEXTS.exists():
        by_id, by_name = pickle.loads(CLASS_TEXTS.read_bytes())
        ids = {Path(name): id for name, id in by_name.items()}
        cache.shared.pin_result(classroom.read_texts, classroom.ClassTexts(by_id, ids, []))


def opening(path: str) -> str:
    """The screen on which a page opens, as JSON. The builder asks for it, to show it at once."""
    session = Session({})
    session.hear({"do": "arrive", "path": path, "values": {}})
    screen = session.draw()
    while screen["isWorking"]:
        session.work()
        screen = session.draw()
    return json.dumps(screen, default=lambda envelope: base64.b64encode(envelope).decode())
