"""Small lessons and hand-ins, for the tests."""

import json

from explorer.lessons.format import lesson_of


def lesson(*steps, **fields):
    usual = {"open": "/masks", "say": ""}
    written = [usual | step for step in steps]
    return lesson_of({"format_version": 3, "title": "Week 3", "step": written} | fields)


def hand_in(sheet, student, answers, saved="2027-01-02T10:00:00Z", **others):
    fields = {
        "format_version": 1,
        "sheet": {"title": sheet.title, "version": sheet.version},
        "student": student,
        "saved": saved,
        "answers": answers,
    }
    data = json.dumps(fields | others, ensure_ascii=False).replace("<", "\\u003c")
    return f'<!doctype html>\n<script type="application/json" id="homework">{data}</script>'
