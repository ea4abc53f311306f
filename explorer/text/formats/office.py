"""Word, PowerPoint and OpenDocument files: zip archives of XML.

Word is not read with mammoth, which drops the base text of ruby, and is many times slower and
larger. The tests compare the two.
"""

import posixpath
from zipfile import ZipFile

from lxml import etree

from explorer.text.formats import Text
from explorer.text.formats.trees import FOOTNOTES, Markup, parse_xml, running_text

LONGEST_LISTING = 2_000_000  # One is read before the size of its package has been checked.
# "Fallback" repeats a text box for old versions of Office, and "rt" is the reading above a word.
WORD = Markup(
    blocks={"p", "br", "cr"},
    unread={"del", "moveFrom", "Fallback", "rt", "oMath"},
    signs={"tab": " ", "ptab": " ", "noBreakHyphen": "-"},
    only="t",
)
SLIDE = Markup(blocks={"p", "br"}, unread={"fld", "Fallback", "oMath"}, only="t")
OPEN_DOCUMENT_UNREAD = (
    "note annotation tracked-changes ruby-text desc title binary-data object forms "
    "table-of-content-source index-title-template"
)
OPEN_DOCUMENT = Markup(
    blocks={"p", "h", "line-break"},
    unread=set(OPEN_DOCUMENT_UNREAD.split()),
    signs={"s": " ", "tab": " "},
)


def main_part(package: ZipFile) -> str | None:
    """Where an Office file keeps its content. Word Online, for one, has its own name for it."""
    if "_rels/.rels" not in package.namelist():
        return None
    return next(iter(_related(package, "", kind="officeDocument").values()), None)


def _related(package: ZipFile, part: str, kind: str) -> dict[str, str]:
    """The paths of the parts of one kind that `part` refers to, by their ids."""
    folder, name = posixpath.split(part)
    with package.open(posixpath.join(folder, "_rels", f"{name}.rels")) as file:
        listing = parse_xml(file.read(LONGEST_LISTING))
    return {
        each.get("Id"): posixpath.normpath(posixpath.join("/", folder, each.get("Target")))[1:]
        for each in listing
        if each.get("Type", "").endswith(f"/{kind}")
    }


def from_docx(package: ZipFile) -> Text:
    return from_word_body(parse_xml(package.read(main_part(package) or "")))


def from_word_body(root: etree._Element) -> Text:
    """Every paragraph, those in tables and text boxes too, with tracked changes accepted."""
    body = root.find(".//{*}body")
    etree.strip_elements(body, *(f"{{*}}{name}" for name in WORD.unread))
    _move_below_paragraph(body, "{*}txbxContent")
    has_notes = any(True for _ in body.iter("{*}footnoteReference", "{*}endnoteReference"))
    return running_text(body, WORD), [FOOTNOTES] if has_notes else []


def from_pptx(package: ZipFile) -> Text:
    """The slides in the order in which they are shown."""
    main = main_part(package) or ""
    paths = _related(package, main, kind="slide")
    order = parse_xml(package.read(main)).xpath(
        "*[local-name()='sldIdLst']/*/@*[local-name()='id' and namespace-uri()]"
    )
    slides = dict.fromkeys(paths[each] for each in order)
    text = "\n".join(running_text(parse_xml(package.read(path)), SLIDE) for path in slides)
    has_notes = any("/notesSlides/" in path for path in package.namelist())
    return text, ["The speaker's notes were left out."] if has_notes else []


def from_odt(package: ZipFile) -> Text:
    return from_open_document(parse_xml(package.read("content.xml")))


def from_open_document(root: etree._Element) -> Text:
    body = next(root.iter("{*}body"), root)
    has_notes = body.find(".//{*}note") is not None
    etree.strip_elements(body, *(f"{{*}}{name}" for name in OPEN_DOCUMENT.unread), with_tail=False)
    _move_below_paragraph(body, "{*}text-box")
    return running_text(body, OPEN_DOCUMENT), [FOOTNOTES] if has_notes else []


def _move_below_paragraph(body: etree._Element, tag: str) -> None:
    """A text box is stored where it is anchored, which may be in the middle of a sentence."""
    for box in reversed(list(body.iter(tag))):
        paragraph = next(box.iterancestors("{*}p", "{*}h"), None)
        if paragraph is not None:
            paragraph.addnext(box)
