"""The parts that a view leaves to its host: the boxes for a visitor's files, and the lessons."""

from explorer import classroom
from explorer.figures import blocks, safe
from explorer.figures.safe import Html
from explorer.lessons import catalogue
from explorer.lessons.lesson import Lesson
from explorer.site.host.elements import button, link, message, popover, row, tag
from explorer.site.host.uploads import Uploads
from explorer.visits import sheet_words
from explorer.visits.guide import TOUR
from explorer.visits.wording import GUESS, PASTED, WHAT_IS_FORGOTTEN

STAYS_HERE = "It is read in this browser, and never leaves your device."
TEXT_KINDS = f"Text, Markdown, CSV or PDF. {STAYS_HERE} The full app also reads office files."
VECTOR_KINDS = (
    "Bring your own vectors: word2vec text or binary, GloVe, .vec, a table, or Projector TSV "
    "together with its metadata."
)


def draw(uploads: Uploads, name: str) -> Html:
    match name:
        case "text boxes":
            return _text_boxes(uploads)
        case "reading options":
            return row(_reading_options(uploads, "text"), _forgetting())
        case "text popover":
            return popover("Upload", _text_boxes(uploads), draw(uploads, "reading options"))
        case "second text box":
            label = "Your second text, to set beside the first."
            options = row(_reading_options(uploads, "second text"))
            return _file_box(uploads, "second text", label) + options
        case "vector box":
            return _file_box(uploads, "vectors", VECTOR_KINDS)
        case "tour":
            event = {"do": "start_lesson", "name": catalogue.find(TOUR)}
            return button("▶ Take the five-minute tour", event, style="main")
        case "welcome":
            return _welcome()
    return Html("")


def _file_box(uploads: Uploads, kind: str, label: str) -> Html:
    """The field fills the box, so a file can be dropped anywhere on it."""
    id = f"files-{kind.replace(' ', '-')}"
    field = tag("input", type="file", multiple=True, id=id, event={"do": "bring", "kind": kind})
    words = tag("b", "Choose files, or drop them here") + tag("span", label, class_="caption")
    box = tag("label", words, field, class_="file-box")
    return box + message(uploads.refusals.get(kind, ""), is_problem=True)


def _text_boxes(uploads: Uploads) -> Html:
    area = tag(
        "textarea",
        name="text",
        id="pasted",
        rows=3,
        aria_label="Your text",
        required=True,
        autocomplete="off",  # Or Back could bring a forgotten text into it again.
        spellcheck="false",  # Some browsers send the words away to be checked.
        placeholder="Or paste your text here",
    )
    use = tag("button", "Use this text", class_="main")
    paste = tag("form", area, use, class_="row paste", event={"do": "paste"})
    return _file_box(uploads, "text", TEXT_KINDS) + paste + _class_texts()


def _class_texts() -> Html:
    buttons = [
        button(safe.shorten(label), {"do": "use_text", "source": name})
        for name, (label, _) in classroom.texts().items()
    ]
    return row(tag("b", "Texts for this class"), buttons) if buttons else Html("")


def _reading_options(uploads: Uploads, kind: str) -> Html:
    """Menus that correct how the files were read."""
    brought = uploads.in_use.get(kind)
    if brought is None or brought.files[0][0] == PASTED:
        return Html("")
    from explorer.text.decoding import ENCODINGS
    from explorer.text.formats.kinds import has_encoding

    origins = uploads.texts[kind].origins
    columns = list(dict.fromkeys(name for origin in origins for name in origin.columns))
    menus = Html("")
    if any(has_encoding(origin.name) for origin in origins):
        chosen = brought.choices.get("encoding")
        menus += _menu(kind, "encoding", "Encoding", list(ENCODINGS), chosen)
    if len(columns) > 1:
        menus += _menu(
            kind, "column", "Column with the text", columns, brought.choices.get("column")
        )
    return menus


def _menu(kind: str, name: str, label: str, options: list[str], chosen: str | None) -> Html:
    id = f"{kind}-{name}".replace(" ", "-")
    entries = [tag("option", GUESS, value="")]
    entries += [tag("option", each, value=each, selected=each == chosen) for each in options]
    menu = tag("select", entries, id=id, event={"do": "read_again", "kind": kind, "name": name})
    return tag("div", tag("label", label, for_=id), menu, class_="control")


def _forgetting() -> Html:
    confirm = button("Forget everything", {"do": "forget"}, style="main")
    return popover("Forget my text", tag("p", WHAT_IS_FORGOTTEN), confirm)


def _welcome() -> Html:
    own_text = row(
        link("Use your text", "text", class_="onward"),
        blocks.small_print(f"Paste it or choose a file. {STAYS_HERE}"),
    )
    lessons = catalogue.lessons().items()
    cards = [_card(name, lesson) for name, lesson in lessons if name != catalogue.find(TOUR)]
    offered = tag("div", cards, class_="cards") + sheet_words.offer()
    return own_text + _class_texts() + offered + _sheets()


def _sheets() -> Html:
    offered = [
        button(sheet.title, {"do": "save_sheet", "name": name})
        for name, sheet in catalogue.sheets().items()
    ]
    return row(tag("b", "Exercises to keep"), offered)


def _card(name: str, lesson: Lesson) -> Html:
    length = f"A lesson of {safe.count(len(lesson.steps), 'step')}"
    start = button("Start", {"do": "start_lesson", "name": name}, title=length)
    return tag("div", row(tag("h2", lesson.title), start), blocks.small_print(lesson.about))
