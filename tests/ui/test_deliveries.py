"""A file that is cancelled, refused or sent later must not disturb the one in use."""

import time

import pytest

from explorer import cache
from explorer.text.formats import Choices
from explorer.ui import host
from explorer.ui.session import belongings
from tests.text import writers

TABLE = b"title,text\nGulls,A ferry left the harbour.\nTerns,It came back at dusk.\n"
LONG = b"A violinist tuned her violin while the rain fell on the town. " * 200_000
NUMBERS = b"1\t0\n0.9\t0.1\n0\t1\n"


@pytest.fixture
def session(visit, monkeypatch):
    monkeypatch.setattr(belongings, "_everyone", {})
    return visit("text", source="topics")


def held_by(session):
    return belongings._everyone[session.browser]


def choose(session, label, option):
    (menu,) = (each for each in session.app.selectbox if each.label == label)
    menu.set_value(option)
    return session.run().wait("Reading")


def cancel(session):
    session.app.button(key="cancel-reading-text").click()
    return session.run()


def test_after_a_cancel_the_encoding_menu_reads_the_text_in_use_again(session):
    cancel(session.upload(cafe="Un café noir.".encode()).hand_over(long=LONG))
    assert held_by(session).held < len(LONG)
    (origin,) = held_by(choose(session, "Encoding", "Windows-1252")).text.origins
    assert (origin.name, origin.encoding) == ("cafe.txt", "Windows-1252")


def test_after_a_refused_file_the_table_in_use_keeps_its_column_menu(session):
    session.post([("birds.csv", TABLE)]).wait("Reading").upload(blank=b"")
    choose(session, "Column with the text", "title")
    assert list(held_by(session).text.lines) == ["Gulls", "Terns"]


def test_after_a_column_that_is_not_there_the_others_are_still_on_offer(session):
    session.post([("birds.csv", TABLE)]).wait("Reading")
    own = held_by(session)
    own.deliver("text", own.in_use["text"].files, Choices(column="wings"))
    choose(session.run().wait("Reading"), "Column with the text", "title")
    assert list(own.text.lines) == ["Gulls", "Terns"]


def test_a_refused_file_can_be_read_in_another_encoding(session):
    own = held_by(session.upload(first=b"A ferry left."))
    own.deliver("text", [("odd.txt", b"Un caf\xe9 noir.")], Choices(encoding="none"))
    choose(session.run().wait("Reading"), "Encoding of the refused file", "Windows-1252")
    assert list(own.text.lines) == ["Un café noir."]


def test_no_encoding_is_offered_for_a_file_that_has_none(session):
    whole = writers.pdf(["A ferry left the harbour at dawn."])
    for file in [("cut.pdf", whole[:60]), ("empty.txt", b""), ("whole.pdf", whole)]:
        session.post([file]).wait("Reading")
        assert [menu.label for menu in session.app.selectbox if "Encoding" in menu.label] == []
    assert held_by(session).text


def test_cancel_ends_the_process_that_is_inside_a_pdf(session):
    session.post([("long.pdf", writers.pdf(["A ferry left the harbour at dawn. " * 30_000]))])
    job = held_by(session).deliveries["text"].request.ticket.job
    while not job.progress:
        time.sleep(0.001)
    worker = job.worker
    held_by(session).deliveries["text"].request.cancel()
    assert job.ended.wait(60)
    assert not worker.alive
    assert held_by(session.run()).text is None


def test_labels_replace_labels_unless_they_do_not_fit_and_never_pass_to_other_vectors(session):
    session.go("map", view="files").upload(numbers=NUMBERS, first=b"cat\ndog\nship\n")
    own = held_by(session.upload(second=b"chat\nchien\nnavire\n"))
    assert own.vectors.file.vectors.words == ["chat", "chien", "navire"]

    session.upload(short=b"one\ntwo\nthree\nfour\nfive\nsix\n")
    assert own.vectors.file.vectors.words == ["chat", "chien", "navire"]
    assert "short.txt" in own.deliveries["vectors"].refusal

    session.upload(other=b"0\t2\n3\t0.5\n1\t1\n")
    assert (own.vectors.name, own.vectors.file.vectors.words) == ("other.txt", ["0", "1", "2"])


def test_a_table_of_other_vectors_for_the_same_words_is_not_taken_for_labels(session):
    rows = [[str(row + column / 10) for column in range(12)] for row in range(3)]
    numbers = "".join("\t".join(row) + "\n" for row in rows)
    table = "".join(
        f"{word},{','.join(row)}\n" for word, row in zip("abc", rows[::-1], strict=True)
    )
    session.go("map", view="files").upload(numbers=numbers.encode(), names=b"a\nb\nc\n")
    vectors = held_by(session.upload(table=table.encode())).vectors
    assert (vectors.name, vectors.file.vectors.matrix[0, 0]) == ("table.txt", 2)


def test_a_refusal_is_shown_in_another_tab_of_its_page_until_the_visitor_moves_on(session):
    own = held_by(session.go("map", view="analogy"))
    own.deliver("vectors", [("poem.txt", b"Not a number in it.")])
    assert "poem.txt" in session.run().wait("Reading").run().text
    assert "poem.txt" not in session.go("masks").text
    assert session.go("map", view="files").text.count("poem.txt") == 1


def test_the_page_on_sentences_takes_a_text(session):
    session.go("sentences").upload(ferries=b"A ferry left the harbour. It came back at dusk.")
    assert session.address["source"] == "upload"


def test_forgetting_leaves_no_typed_word_no_file_and_no_sleeping_session(session, monkeypatch):
    monkeypatch.setattr(host, "SHARED_SECONDS", 60)
    session.go("attention", text="Quillmoor has a secret").go("text").upload(long=LONG[:620])
    own = held_by(session.hand_over(long=LONG))
    key, job = own.upload_key, own.deliveries["text"].request.ticket.job
    own.sessions.add("a sleeping phone")
    assert "Quillmoor" in str(list(cache.shared._entries))

    session.press("Forget my text").press("Keep it all")
    assert own.text
    session.press("Forget my text").press("Forget everything")
    own.deliver("text", [("late.txt", b"It was still travelling.")], upload_key=key)
    assert "Quillmoor" not in str(list(cache.shared._entries))
    assert (own.text, own.deliveries, own.in_use) == (None, {}, {})
    assert job.state in ("cancelled", "done")
    is_connected = "a sleeping phone".__ne__
    assert belongings.tend(is_connected, time.monotonic()) == ["a sleeping phone"]
