"""EPUB books."""

import posixpath
from urllib.parse import unquote
from zipfile import ZipFile

from explorer.errors import InputError
from explorer.text.decoding import decode
from explorer.text.formats import Text
from explorer.text.formats.trees import parse_xml
from explorer.text.formats.web_pages import from_html


def from_epub(archive: ZipFile) -> Text:
    """The chapters in reading order."""
    container = parse_xml(archive.read("META-INF/container.xml"))
    package_path = container.find(".//{*}rootfile").get("full-path")
    package = parse_xml(archive.read(package_path))
    folder = posixpath.dirname(package_path)
    items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
    in_order = [items[each.get("idref")] for each in package.iterfind(".//{*}itemref")]
    paths = dict.fromkeys(
        posixpath.normpath(posixpath.join(folder, unquote(item.get("href"))))
        for item in in_order
        if not item.get("media-type", "").startswith(("image/", "audio/", "video/"))
    )
    if "META-INF/encryption.xml" in archive.namelist():
        locked = unquote(archive.read("META-INF/encryption.xml").decode(errors="replace"))
        if any(path in locked for path in paths):  # Fonts alone are often scrambled.
            raise InputError("it is locked against copying (DRM). Choose an unlocked book.")
    chapters = [from_html(decode(archive.read(path)).text) for path in paths]
    notes = dict.fromkeys(note for _, notes in chapters for note in notes)
    return "\n".join(text for text, _ in chapters), list(notes)
