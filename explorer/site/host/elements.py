"""Writing HTML. Text is always escaped, so a visitor's words stay words.

An element that does something carries its *event*, a small dictionary, in `data-event`. The
browser sends that back (`browser/events.js`), and `session.py` acts on it.
"""

import json
from collections.abc import Iterable, Mapping
from urllib.parse import urlencode

from explorer.figures import safe
from explorer.figures.safe import Html, Sentence

Event = Mapping[str, object]


def tag(name: str, /, *children: Sentence | Iterable[Sentence], **attributes: object) -> Html:
    """An attribute of True has no value, and one of False or None is left out.

    >>> tag("p", "a<b", class_="word", hidden=False, aria_label="x").markup
    '<p class="word" aria-label="x">a&lt;b</p>'
    """
    written = [
        _attribute(key.rstrip("_").replace("_", "-"), value)
        for key, value in attributes.items()
        if value is not None and value is not False
    ]
    opening = safe.fill("<{}{}>", name, safe.join(written))
    if name == "input":
        return opening
    inside = (each if isinstance(each, Sentence) else safe.join(each) for each in children)
    return opening + safe.join(inside) + safe.fill("</{}>", name)


def _attribute(name: str, value: object) -> Html:
    if value is True:
        return safe.fill(" {}", name)
    if name == "event":
        return safe.fill(' data-event="{}"', json.dumps(value, ensure_ascii=False))
    return safe.fill(' {}="{}"', name, value)


def button(label: Sentence, event: Event, *, style: str = "", **attributes: object) -> Html:
    return tag("button", label, type="button", event=event, class_=style or None, **attributes)


def link(
    label: Sentence, path: str, values: Mapping[str, str] | None = None, **more: object
) -> Html:
    """To a page of the site. Every document's base is the site's own folder."""
    folder = f"{path}/" if path else "./"
    return tag("a", label, href=f"{folder}?{urlencode(values)}" if values else folder, **more)


def row(*children: Sentence | Iterable[Sentence], **attributes: object) -> Html:
    return tag("div", *children, class_="row", **attributes)


def popover(label: str, *inside: Sentence | Iterable[Sentence], style: str = "popover") -> Html:
    content = tag("div", *inside, class_="stack sheet")
    return tag("details", tag("summary", label), content, class_=style, id=f"{style}-{label}")


def message(sentence: Sentence, *, is_problem: bool = False) -> Html:
    if not sentence:
        return Html("")
    style, role = ("message problem", "alert") if is_problem else ("message", "status")
    return tag("p", sentence, class_=style, role=role)
