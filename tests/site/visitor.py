"""A visitor to the site's own host. This file is run in Pyodide, where it is given events."""

import json
import time

from explorer.figures import safe
from explorer.figures.packing import pack
from explorer.site.host.session import Session
from explorer.views.layout import Message, ProgressBar
from explorer.visits import answer

figures = []  # The screen has only the bytes of a picture, so each is noted as it is packed.
jobs = []  # Those that were begun. A call starts again after each download, and this outlasts that.


def pack_and_note(figure):
    figures.append(figure)
    return pack(figure)


def summary(figure):
    """What must be the same in every host."""
    return {
        "tables": figure.tables,
        "sentences": [safe.as_html(frame.notice).text for frame in figure.frames],
        "sentence": figure.notice,
    }


def run(events, seconds_for_jobs=600):
    """What the page comes to after these events, as JSON."""
    answer.pack = pack_and_note
    figures.clear()
    session = Session({})
    for event in events:
        session.hear(event)
        screen = session.draw()
        deadline = time.monotonic() + seconds_for_jobs
        while screen["isWorking"] and time.monotonic() < deadline:
            jobs.extend(part.doing for part in parts_of(session, ProgressBar))
            if session.work():
                screen = session.draw()
    seen = {
        "has_picture": screen["picture"] is not None,
        "is_live": bool(screen["picture"] and screen["picture"]["isLive"]),
        "is_working": screen["isWorking"],
        "figure": summary(figures[-1]) if figures else None,
        "rejected": sorted(session._answer.rejected) if session._answer else [],
        "problems": problems_of(session),
        "jobs": sorted(set(jobs)),
        "html": screen["html"],
    }
    jobs.clear()
    return json.dumps(seen, default=lambda number: number.item())


def parts_of(session, kind):
    return [part for part in session.tab.layout.parts if isinstance(part, kind)]


def problems_of(session):
    said = [part.sentence.text for part in parts_of(session, Message) if part.is_problem]
    requests = [each for part in parts_of(session, ProgressBar) for each in part.requests]
    return said + [request.stopped for request in requests if request.stopped]
