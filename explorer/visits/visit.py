"""What is remembered of one browser tab: each page's address, and which page is open."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from explorer.lessons.lesson import Lesson
from explorer.views import spec
from explorer.views.common.texts import PLACES_IN_A_TEXT, SECOND_UPLOAD, UPLOAD, sources_named
from explorer.views.params import EVERYWHERE, LONGEST_TEXT
from explorer.visits.address import Address

DRAFT = "~draft"  # The name of the lesson in the editor. No file has such an id.
IN_A_LESSON = ("lesson", "stop", "paused")
IN_A_SHEET = ("sheet", "task", "paused")
PLACES_ON_THE_MAP = ("word", "words", "only", "camera", "cluster", "colour")


@dataclass(frozen=True)
class Sitting:
    """Who is working on a homework sheet, as the browser last told it."""

    told: str = ""  # Word for word, so that the browser can see that it has been heard.
    sheet: str = ""
    student: str = ""
    checked: Mapping[str, str] = field(default_factory=dict)  # Answers, by the task's number.
    shown: frozenset[int] = frozenset()  # The tasks whose working has been asked for.


@dataclass
class Visit:
    path: str = ""
    addresses: dict[str, Address] = field(default_factory=dict)
    # Whether each first try at a question was right, by lesson and then by step.
    marks: dict[str, dict[int, bool]] = field(default_factory=dict)
    revealed: tuple[str, int] | None = None  # The lesson and step whose answer may be shown.
    guess: str = ""  # At that step's question.
    draft: Lesson | None = None  # What the lecturer is trying out, from the editor.
    sitting: Sitting = Sitting()

    @property
    def here(self) -> Address:
        return self.of_page(self.path)

    def of_page(self, path: str) -> Address:
        return self.addresses.setdefault(path, Address())

    def turn_to(self, path: str) -> None:
        """Open a page as the visitor left it."""
        carried = {name: self.here.values.get(name) for name in EVERYWHERE}
        self.path = path
        self.here.change(carried)

    def arrive(self, path: str, query: Mapping[str, str]) -> None:
        """Open a whole address, as a link, a reload, Back and Forward do."""
        self.path = path
        self.here.change(dict.fromkeys(EVERYWHERE))
        self.here.replace(query)
        self.here.linked = dict(query)

    def forget(self) -> None:
        """Drop all that was typed or chosen, on every page, and leave any lesson or sheet."""
        for there in self.addresses.values():
            there.replace({})
            there.change(dict.fromkeys([*IN_A_LESSON, *IN_A_SHEET]))
            there.pins.clear()
        self.revealed = None
        self.guess = ""
        self.draft = None
        self.sitting = Sitting()

    def is_presenting(self, *, is_in_a_frame: bool = False) -> bool:
        """A lesson, and a page in a frame, are on the stage until the visitor steps off it."""
        usual = "1" if "lesson" in self.here.values or is_in_a_frame else "0"
        return self.here.values.get("presenter", usual) == "1"

    def mirror(self) -> dict[str, object]:
        """What the browser writes into its address bar. A new `place` is a step of its history."""
        here, page = self.here, spec.load(self.path)
        step = [here.values.get(name) for name in ("lesson", "stop", "sheet", "task")]
        too_long = {name: text for name, text in here.values.items() if len(text) > LONGEST_TEXT}
        carried = {name: text for name, text in here.values.items() if name in EVERYWHERE}
        return {
            "page": self.path,
            "place": repr((self.path, page.view_at(here.values).id, step)),
            "tabName": page.tab_name,
            "values": {name: text for name, text in here.values.items() if name not in too_long},
            "tooLong": too_long,
            "carried": carried | ({"paused": "1"} if carried.keys() & {"lesson", "sheet"} else {}),
            "stamps": here.stamps,
            "resets": here.resets,
        }

    # Pointing the pages at what the visitor has brought.

    def use_text(self, source: str, *, keep_places: bool = False, but: str | None = None) -> None:
        """With `keep_places`, a page that is on `source` already keeps its sentence and token."""
        for path in filter(None, spec.paths()):  # The home page keeps its example.
            there = self.of_page(path)
            if path == but or (keep_places and there.values.get("source") == source):
                continue
            there.change({**dict.fromkeys(PLACES_IN_A_TEXT), "source": source})
            there.left_in_tabs.clear()
            there.before_experiment = None
            if there.values.get("model") == "file":  # A vector file would hide the new text.
                there.write("model", None)

    def use_second_text(self, *, has_first: bool) -> None:
        first = {"source": UPLOAD} if has_first else {}
        places = dict.fromkeys(PLACES_IN_A_TEXT)
        self.of_page("two-texts").change({**places, **first, "source_b": SECOND_UPLOAD})

    def use_vectors(self) -> None:
        self.of_page("map").change({**dict.fromkeys(PLACES_ON_THE_MAP), "model": "file"})


def is_on_an_upload(values: Mapping[str, str]) -> bool:
    return bool(sources_named(values) & {UPLOAD, SECOND_UPLOAD})
