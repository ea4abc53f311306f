"""What a view put around its figure, as HTML. `views/layout.py` has the parts."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from explorer.errors import NEEDS_THE_APP
from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.jobs.requests import Request
from explorer.site.host import controls
from explorer.site.host.elements import button, link, message, popover, row, tag
from explorer.views.layout import (
    Button,
    Control,
    Download,
    HostPart,
    Link,
    Message,
    Part,
    ProgressBar,
    Search,
    SmallPart,
)

DrawHostPart = Callable[[str], Html]


def area(
    parts: Sequence[Part],
    draw_host_part: DrawHostPart,
    popovers: Mapping[str, Sequence[Part]] | None = None,
) -> list[Html]:
    """Small parts that follow each other share a row, and `popovers` end the first row."""

    def draw(part: Part) -> Html:
        return draw_host_part(part.name) if isinstance(part, HostPart) else _draw(part)

    unplaced = [
        popover(label, map(draw, inside)) for label, inside in (popovers or {}).items() if inside
    ]
    drawn = []
    for is_small, group in groupby(parts, lambda part: isinstance(part, SmallPart)):
        if is_small:
            drawn.append(row(map(draw, group), unplaced))
            unplaced = []
        else:
            drawn += map(draw, group)
    return [*drawn, row(unplaced)] if unplaced else drawn


def _draw(part: Part) -> Html:
    match part:
        case Control():
            return controls.draw(part)
        case Button():
            return _button(part)
        case Search(label):
            return _search(label)
        case Download(label):
            return button(label, {"do": "download", "label": label})
        case Link(label, path, parameters):
            return link(label, path, parameters, class_="onward")
        case Message(sentence, is_problem, buttons):
            words = message(sentence, is_problem=is_problem)
            return row(words, map(_button, buttons)) if buttons else words
        case ProgressBar(requests, doing):
            return progress(requests, doing)
        case Html():
            return part
    return Html("")


def _search(label: str) -> Html:
    """A form keeps its words, so each Enter finds the next match."""
    caption = tag("label", label, for_="search")
    box = tag("input", type="search", name="value", id="search", placeholder="any words")
    event = {"do": "search", "label": label}
    return tag("form", caption, box, class_="control stretched", event=event)


def _button(part: Button) -> Html:
    event = {"do": "change", "changes": dict(part.changes)}
    return button(safe.shorten(part.label, 80), event, style="main" if part.is_main else "")


def progress(requests: Sequence[Request], doing: str) -> Html:
    """How a job is getting on, with a way to cancel it, or else why it has stopped."""
    slots = [request.slot for request in requests]
    if stopped := [request for request in requests if request.stopped]:
        reason = stopped[0].stopped
        again = button("Start again", {"do": "restart", "slots": [each.slot for each in stopped]})
        return row(message(reason, is_problem=True), "" if reason == NEEDS_THE_APP else again)
    done = sum(map(_share_done, requests)) / len(requests)
    words = f"{doing}: {done:.0%}" if done else f"{doing}…"
    bar = tag("progress", value=f"{done:.3f}" if done else None, aria_label=doing)
    cancel = button("Cancel", {"do": "cancel", "slots": slots}, id=f"cancel-{slots[0]}")
    return tag("div", tag("span", words), bar, cancel, class_="row working", id=f"job-{slots[0]}")


def _share_done(request: Request) -> float:
    if request.outcome:
        return 1.0
    latest = request.progress[-1:]
    return latest[0].done if latest and latest[0] else 0.0
