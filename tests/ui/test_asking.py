"""The address at which a page asks Python for a service."""

import json

import pytest
from starlette.applications import Starlette
from starlette.routing import Route
from starlette.testclient import TestClient

from explorer.ui.server import asking


@pytest.fixture
def ask():
    client = TestClient(Starlette(routes=[Route("/", asking.answer_page, methods=["POST"])]))

    def post(service, arguments, files=None):
        headers = {asking.SERVICE_HEADER: service} if service else {}
        return client.post("/", headers=headers, data={"arguments": arguments}, files=files)

    return post


def test_a_service_answers_or_refuses_and_a_plain_form_cannot_ask(ask):
    arguments = json.dumps({"scripts": []})
    assert "<!doctype html>" in ask("empty page", arguments).json()["result"]
    assert "refusal" in ask("empty page", json.dumps({"scripts": ["../app.py"]})).json()
    assert "refusal" in ask("os:system", arguments).json()
    assert ask("", arguments).status_code == 403
    assert ask("empty page", "{").status_code == 400


def test_files_over_the_limit_are_refused_with_that_limit(ask, monkeypatch):
    monkeypatch.setattr(asking, "MOST_BYTES", 10**6)
    answer = ask("mark", "{}", files={"files": ("class.zip", bytes(10**6))})
    assert (answer.status_code, "1 MB" in answer.json()["refusal"]) == (413, True)
