"""Whose model is whose, and how long the server keeps it."""

import pytest

from explorer.ui import host
from explorer.ui.session import belongings
from tests.sampling import sampled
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
    assert stranger.panel["sentences"][0]["tokens"] != reloaded.panel["sentences"][0]["tokens"]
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


def downloads_of(session):
    return [each.proto.label for each in session.app.get("download_button")]


@pytest.mark.parametrize("source", sampled(["upload", "topics"], "upload"))
def test_a_new_session_finds_the_run_of_the_visitors_model_and_can_go_on(visit, source):
    first = visit("lab", **QUICK, source="topics").paste(text_of(RUSSIAN)).wait()
    first.set("source", source).wait().press("Train").wait()
    trained = model_of(first)

    back = visit("masks", browser=first.browser)
    back.go("lab", view="text", **({"source": source} if source == "topics" else {})).wait()
    assert back.frame["label"] == first.frame["label"] == "Step 2 of 2"
    assert downloads_of(back) == ["Download"]

    back.set("own_layers", "1").wait()
    assert (back.frame["label"], model_of(back)) == ("Step 0 of 2", trained)
    assert downloads_of(back) == ["Download your model"]

    back.set("own_layers", "2").wait().press("Train longer").wait()
    assert back.frame["label"] == "Step 4 of 4"
    assert model_of(back).training.settings == trained.training.settings


def test_a_run_goes_on_until_the_last_tab_that_shows_it_turns_away(visit):
    long_run = {**QUICK, "own_steps": "2000", "source": "upload"}
    first = visit("lab", **QUICK, source="topics").paste(text_of(RUSSIAN))
    first.go("lab", **long_run).wait().press("Train")
    jobs = belongings._everyone[first.browser].jobs
    (request,) = (each for each in jobs.values() if each.slot == "text-round-1")

    visit("lab", browser=first.browser, **long_run, rounds="1").set("own_layers", "1")
    assert not request.stopped
    first.run()
    assert jobs[request.key] is request

    first.set("own_layers", "1")
    assert request.stopped


@pytest.mark.thorough
def test_a_new_session_finds_a_run_that_is_still_training_and_forgetting_stops_any(visit):
    first = visit("lab", **QUICK, source="topics").paste(text_of(RUSSIAN))
    first.go("lab", **{**QUICK, "own_steps": "2000"}, source="upload").wait().press("Train")
    own = belongings._everyone[first.browser]
    request = own.coming.request

    reloaded = visit("lab", browser=first.browser, view="text")
    assert "Train" not in [button.label for button in reloaded.app.button]
    assert own.coming.request is request

    reloaded.go("lab", **{**QUICK, "own_steps": "2000"}, source="topics").wait().press("Train")
    on_a_sample = own.coming.request
    reloaded.go("text").press("Forget my text").press("Forget everything")
    assert request.stopped
    assert on_a_sample.stopped


def test_a_text_is_called_foreign_only_above_a_picture_of_it(visit):
    session = visit("lab", **QUICK, source="topics").paste(text_of(RUSSIAN))
    assert "not look like English" in session.go("transformer").text
    for page in ("", "transformer"):
        assert "not look like English" not in session.go(page, text="Tom saw Lily").text
        assert "Train a model on your text" in [button.label for button in session.app.button]
