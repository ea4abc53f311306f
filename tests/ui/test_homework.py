import json
from urllib.parse import urlencode

from explorer.lessons import catalogue, variants
from explorer.ui import host
from explorer.visits import homework


def test_a_task_shares_no_run_with_a_visitor_at_the_same_view(visit, monkeypatch):
    monkeypatch.setattr(host, "SHARED_SECONDS", 5)
    steps = variants.steps_for(catalogue.sheets()["attention"], "Ada")
    number, step = next((at + 1, each) for at, each in enumerate(steps) if each.answer == "cell")
    conclusion = visit(step.page, **step.parameters).frame["notice"]

    student = visit("", sheet="attention", task=str(number))
    assert not student.has_figure
    told = {"sheet": "attention", "student": "Ada", "checked": {}, "shown": [number]}
    homework.hear(student.app.session_state["visit"], json.dumps(told))
    student.run()
    assert (student.frame["notice"], student.sent["board"]["isFixed"]) == ("", True)
    assert (list(student.app.tabs), list(student.app.latex)) == ([], [])
    assert "Ada" not in urlencode(student.address)

    assert visit(step.page, **step.parameters).frame["notice"] == conclusion != ""


def test_the_home_page_offers_every_bundled_sheet(visit):
    markup = visit("").markup
    assert all(f'href="?sheet={name}"' in markup for name in catalogue.sheets())
