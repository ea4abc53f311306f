"""Whose model is whose, and how long the server keeps it."""

import pytest

from explorer.ui import host
from explorer.ui.session import belongings
from tests.small_decoders import RUSSIAN, decoder_of, text_of

QUICK = {"view": "text", "own_width": "32", "own_steps": "2"}


@pytest.fixture(autouse=True)
def _nobody_yet(monkeypatch):
    monkeypatch.setattr(belongings, "_everyone", {})


def model_of(session):
    return belongings._everyone[session.browser].model


def bring(session, content):
    session.go("lab", **QUICK, source="topics").wait()
    return session.post([("mine.zip", content)], box=-1).wait()


def test_a_model_survives_a_reload_reaches_nobody_else_and_is_forgotten(visit, monkeypatch):
    monkeypatch.setattr(host, "SHARED_SECONDS", 60)
    session = visit("lab", **QUICK, source="topics").paste(text_of(RUSSIAN)).wait().press("Train")
    session.go("text", source="upload")  # The run ends while they are on another page.
    for request in list(belongings._everyone[session.browser].jobs.values()):
        if ticket := request.ticket:
            ticket.job.ended.wait()

    link = {"model": "own", "text": "Собака видела"}
    reloaded = visit("", browser=session.browser, **link)
    assert "This is your model, trained on Pasted text" in reloaded.text
    stranger = visit("", **link)
    assert "models do not travel with links" in stranger.text
    assert stranger.panel["tokens"] != reloaded.panel["tokens"]
    assert "This is your model" in reloaded.run().text

    reloaded.go("text").press("Forget my text").press("Forget everything")
    assert model_of(reloaded) is None
    assert "model" not in reloaded.go("").address


def test_two_visitors_share_one_run_on_a_sample_and_each_gets_the_model(visit, monkeypatch):
    monkeypatch.setattr(host, "SHARED_SECONDS", 60)
    first = visit("lab", **QUICK, source="topics", rounds="1").wait()
    second = visit("lab", **QUICK, source="topics", rounds="1")
    assert model_of(second).decoder is model_of(first).decoder


def test_a_zip_becomes_the_model_and_neither_a_bad_zip_nor_a_sample_replaces_it(visit):
    content = decoder_of(RUSSIAN).zipped()
    session = bring(visit("lab", **QUICK, source="topics"), content)
    assert model_of(session).decoder.zipped() == content
    assert "is the one from mine.zip" in session.text

    bring(session, content[:-99])
    assert "mine.zip is damaged" in session.text
    assert "The model that you had before stays" in session.text
    session.press("Train").wait()
    assert model_of(session).origin == "file"
    assert model_of(session.press("Make this your model")).origin == "example"
