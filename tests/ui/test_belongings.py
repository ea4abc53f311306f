"""What the server holds for a browser, and when it lets go."""

import gc
import time
import weakref

import pytest

from explorer import cache
from explorer.jobs.lanes import LANES
from explorer.jobs.requests import ABSENT_SECONDS
from explorer.ui.session import belongings

STORY = "The violinist tuned her violin while the rain fell on Zorbville, and her cat slept. " * 3
LONG = b"A ferry left the harbour at dawn, with a hundred sheep on board. " * 200_000
SHORTER = LONG[: len(LONG) // 4]  # For a test that waits until all of it has been read.


@pytest.fixture
def session(visit, monkeypatch):
    monkeypatch.setattr(belongings, "_everyone", {})
    return visit("text", source="topics")


def held_by(session):
    return belongings._everyone[session.browser]


def go_away_for(seconds):
    return belongings.tend(lambda _session: False, time.monotonic() + seconds)


def test_reading_goes_on_through_a_change_of_page(session):
    assert session.hand_over(long=SHORTER).app.button(key="cancel-reading-text")
    session.go("masks").wait()
    assert "".join(session.panel["tokens"][1:]).startswith("A·ferry")


def test_reading_can_be_cancelled_and_a_refusal_follows_the_visitor(session):
    session.paste(STORY).wait().hand_over(long=LONG).app.button(key="cancel-reading-text").click()
    assert (
        "You cancelled this. The text that you loaded before is still" in session.run().wait().text
    )
    assert (
        "it is empty"
        in session.hand_over(blank=b"").go("masks").wait().text + session.go("text").text
    )


def test_reading_ends_when_its_visitor_leaves_and_starts_anew_on_their_return(session):
    job = held_by(session.hand_over(long=SHORTER)).deliveries["text"].request.ticket.job
    go_away_for(ABSENT_SECONDS)
    assert job.state == "cancelled"
    assert "".join(session.go("masks").wait().panel["tokens"][1:]).startswith("A·ferry")


def test_a_reload_finds_the_text_and_its_models_even_when_the_cache_has_lost_them(
    empty_cache, session, visit, monkeypatch
):
    session.paste(STORY).wait()
    empty_cache.clear()
    monkeypatch.setattr(LANES["training"], "submit", None)  # Nobody may train it again.
    again = visit("text", browser=session.browser, source="upload")
    assert "Both models are trained" in again.text
    assert "The violinist tuned" in again.text
    assert again.go("masks").address == {"source": "upload"}


@pytest.mark.parametrize("how", ["by its button", "after 90 minutes"])
def test_a_forgotten_text_is_really_freed_with_all_that_was_made_of_it(session, how):
    session.paste(STORY + how).wait().go("ngrams").go("map", space="own", method="pca").wait()
    own = held_by(session)
    digest = own.text.digest
    remains = [weakref.ref(own.text), *(weakref.ref(job.outcome) for job in own.jobs.values())]
    assert len(remains) == 3
    assert ("ngrams", digest) in cache.shared

    if how == "by its button":
        session.go("text").press("Forget my text").press("Forget everything").wait()
        assert "violinist" not in session.text
        assert "no longer" not in session.text
        assert session.app.text_area(key="pasted").value == ""
        assert "uploads do not travel" in session.go("masks", source="upload").text
    else:
        assert go_away_for(belongings.KEPT_SECONDS - 60) == []
        assert len(go_away_for(belongings.KEPT_SECONDS)) == 1
        assert "Your text is no longer on the server" in session.go("masks").text
        assert "This link was made" not in session.text
    gc.collect()
    assert [each() for each in remains] == [None] * 3
    assert ("ngrams", digest) not in cache.shared
    assert belongings.held() < 1000


def test_beyond_the_budget_an_upload_is_refused_and_the_earlier_one_stays(session, monkeypatch):
    monkeypatch.setattr(belongings, "BUDGET", 20_000_000)
    text = session.paste(STORY).upload(long=LONG).text
    assert "no room for this now: it needs about 65 MB, and 20 MB" in text
    assert "The violinist tuned" in text


@pytest.mark.parametrize("order", [("numbers", "names"), ("names", "numbers")])
def test_vectors_and_their_labels_can_come_one_after_the_other(session, order):
    files = {"numbers": b"1\t0\n0.9\t0.1\n0\t1\n", "names": b"cat\ndog\nship\n"}
    session.go("map", view="files")
    for name in order:
        session.upload(**{name: files[name]})
    assert held_by(session).vectors.file.vectors.words == ["cat", "dog", "ship"]
    assert "problem" not in session.markup
    assert "extra.txt was not used" in session.upload(more=b"a 1 2\nb 3 4\n", extra=b"Hello").text


def test_a_second_text_is_missed_refused_once_and_read_again_by_another_column(session, visit):
    session.go("two-texts", source="topics", source_b="second", view="marks")
    assert "made on a second uploaded text" in session.text
    own = held_by(session)
    own.deliver("second text", [("blank.txt", b"")])
    assert "it is empty" in session.run().wait().text
    assert "it is empty" not in visit("vectors", browser=session.browser).text

    own.deliver("second text", [("a.csv", b"title,text\nGulls,A ferry left the harbour.\n")])
    session.run().wait()
    (menu,) = (each for each in session.app.selectbox if each.label == "Column with the text")
    menu.set_value("title")
    session.run().wait()
    assert list(own.second_text.lines) == ["Gulls"]


def test_a_second_text_is_held_beside_the_first_within_the_same_budget(session):
    own = held_by(session.paste(STORY).wait())
    before = own.held
    own.deliver("second text", [("ferry.txt", b"A ferry left the harbour at dawn. " * 50)])
    session.run().wait()
    assert own.text.sentences[0][1] == "violinist"
    assert own.second_text.sentences[0][1] == "ferry"
    assert own.held > before
    own.forget()
    assert (own.second_text, own.held < before) == (None, True)
