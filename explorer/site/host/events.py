"""What each event does. An event's "do" names a method, and its other entries are the arguments."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from explorer import classroom
from explorer.figures.safe import Sentence
from explorer.site.host.jobs import Jobs
from explorer.site.host.storage import Storage
from explorer.site.host.uploads import Uploads
from explorer.views import spec
from explorer.views.layout import Changes, Download, Layout, Search
from explorer.views.params import EVERYWHERE
from explorer.visits import experiments, guide, homework
from explorer.visits.visit import Visit
from explorer.visits.wording import PASTED


@dataclass
class Tab:
    """All that one browser tab remembers."""

    storage: Storage
    jobs: Jobs
    uploads: Uploads
    visit: Visit = field(default_factory=Visit)
    open_folds: frozenset[str] = frozenset()
    is_in_a_frame: bool = False
    has_picture_chosen: bool = False  # Since the view last ran.
    layout: Layout = field(default_factory=Layout)  # As it was last drawn.
    remark: Sentence = ""
    file_to_save: tuple[str, bytes] | None = None

    # Going somewhere.

    def arrive(self, path: str, values: dict[str, str]) -> None:
        self.is_in_a_frame = values.pop("embed", "") == "true" or self.is_in_a_frame
        self.visit.arrive(path, values)
        self.remark = guide.settle(self.visit, has_arrived=True)

    def follow_link(self, path: str, values: dict[str, str]) -> None:
        """A link with no values, as in the menu, opens its page as the visitor left it."""
        if "lesson" in values or "sheet" in values:
            self.arrive(path, values)
            return
        self.visit.turn_to(path)
        if values:
            self.visit.here.replace({name: values[name] for name in values.keys() - EVERYWHERE})

    def open_tab(self, view: str) -> None:
        self.visit.here.open_tab(spec.load(self.visit.path), view)

    def fold(self, name: str, value: bool) -> None:
        self.open_folds = self.open_folds | {name} if value else self.open_folds - {name}

    # Controls, and the picture.

    def set(self, name: str, value: str, resets: Sequence[str]) -> None:
        self.visit.here.change({**dict.fromkeys(resets), name: value})

    def change(self, changes: Changes) -> None:
        self.visit.here.change(changes)

    def choose(self, values: dict[str, str]) -> None:
        """The picture has these values already, so they get no new stamps."""
        self.has_picture_chosen = True
        for name, text in values.items():
            self.visit.here.write(name, text, stamp=False)

    def search(self, label: str, value: str) -> None:
        for part in self.layout.parts:
            if isinstance(part, Search) and part.label == label and value.strip():
                changes = part.find(value.strip())
                self.remark = part.no_match if changes is None else ""
                self.change(changes or {})

    def download(self, label: str) -> None:
        for part in self.layout.parts:
            if isinstance(part, Download) and part.label == label:
                self.file_to_save = part.file_name, part.content()

    def experiment(self, label: str) -> None:
        for each in spec.load(self.visit.path).experiments:
            if each.label == label:
                experiments.set_up(self.visit.here, each)

    def back_to_text(self) -> None:
        self.visit.here.replace(self.visit.here.before_experiment or {})

    # Lessons.

    def start_lesson(self, name: str) -> None:
        guide.start(self.visit, name)

    def try_draft(self, fields: str) -> None:
        self.remark = guide.try_draft(self.visit, fields)

    def press(self, button: str) -> None:
        guide.press(self.visit, button)

    def reveal(self, guess: str) -> None:
        guide.reveal(self.visit, guess)

    def sit(self, told: str) -> None:
        homework.hear(self.visit, told)

    def save_sheet(self, name: str) -> None:
        from explorer.lessons import sheets

        page = sheets.for_students(sheets.open_sheet(name), name, os.environ[classroom.URL])
        self.file_to_save = f"exercises-{name}.html", page.encode()

    # Jobs.

    def cancel(self, slots: Sequence[str]) -> None:
        for slot in slots:
            self.jobs.cancel(slot)

    def restart(self, slots: Sequence[str]) -> None:
        for slot in slots:
            self.jobs.give_up(slot)

    # The visitor's own files.

    def bring(self, kind: str, files: Sequence[tuple[str, memoryview]]) -> None:
        self.uploads.bring(kind, [(name, bytes(content)) for name, content in files], {})

    def paste(self, text: str) -> None:
        files = [(PASTED, text.encode(errors="replace"))]
        self.uploads.bring("text", files, {"encoding": "UTF-8"})

    def read_again(self, kind: str, name: str, value: str) -> None:
        if brought := self.uploads.in_use.get(kind):
            self.uploads.bring(kind, brought.files, {**brought.choices, name: value or None})

    def hear_of_another_tab(self, changes: Mapping[str, bytes | None]) -> None:
        self.storage.hear_of(changes)

    def use_text(self, source: str) -> None:
        self.visit.use_text(source)
        self.visit.turn_to("text")
