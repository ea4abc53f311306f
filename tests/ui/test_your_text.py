"""An upload's way through the app, and what a session remembers."""

import re

import pytest

PARAGRAPH = (
    "The violinist tuned her violin while the rain fell on Zorbville. Her brother made soup, and "
    "the cat slept beside the warm stove until the concert began."
)


@pytest.fixture
def session(visit):
    return visit("text", source="topics")


def test_several_files_are_read_trained_on_and_followed_to_every_page(
    session, two_topics_text, topics
):
    session.upload(first=two_topics_text.encode("utf-16"), second=PARAGRAPH.encode()).wait()
    assert "first.txtUTF-16" in session.text
    assert "2documents" in session.text
    assert "Both models are trained" in session.text

    figure = session.go("map", source="upload", method="pca").set("word", "zebrax").panel
    assert set(dict(figure["neighbours"][:4])) == set(topics["animal"][1:])
    assert f"zebrax occurs {two_topics_text.count('zebrax')} times" in session.text
    assert "<mark>zebrax</mark>" in session.markup
    for page in ("compare", "positions", "masks", "attention"):
        assert session.go(page).address["source"] == "upload"
    session.app.text_input(key="find").set_value("VIOLINIST")
    tokens = session.run().panel["queries"]
    assert "".join(tokens).startswith("<start>The·violinist")


def test_a_paragraph_opens_in_the_bundled_space(session, skipgram):
    session.paste(PARAGRAPH).wait().go("map").set("word", "violin")
    assert session.panel["neighbours"][0] == list(skipgram.neighbours("violin")[0])
    assert len(session.panel["texts"]) < 40
    assert "lack zorbville" in session.text
    assert "memorise" in session.set("method", "pca").set("space", "own").wait().text


@pytest.mark.parametrize(("data", "message"), [(b"", "it is empty"), (bytes(200), "binary data")])
def test_a_refused_file_leaves_the_earlier_text_in_place(session, data, message):
    session.paste(PARAGRAPH).upload(bad=data)
    assert message in session.text
    assert "The violinist tuned" in session.text


def test_a_text_too_short_to_train_on_says_so_and_can_still_be_counted(session):
    session.paste(PARAGRAPH).paste("I am Sam. Sam I am. I do not like green eggs and ham.")
    assert "too short" in session.text
    assert "occurs 3 times" in session.go("ngrams").set("order", 2).set("context", "I").text


def test_another_visitor_cannot_reach_the_upload_and_is_told_why(session, visit):
    link = session.paste(PARAGRAPH).go("attention").address
    assert "violin" not in str(link)
    other = visit("attention", **link)
    assert "uploads do not travel with links" in other.text
    assert "violin" not in "".join(other.panel["queries"])


def test_examples_from_a_book_begin_after_its_table_of_contents(session):
    contents = "".join(f"Chapter {n}\n\n" for n in range(300))
    heading = "A TALE OF A VIOLIN AND OF SOME SOUP\n\n"
    book = f"This is the title of a long book\n\n{contents}{heading}" + f"{PARAGRAPH}\n\n" * 5
    tokens = session.upload(book=book.encode()).go("masks").panel["tokens"]
    assert "".join(tokens[1:]).startswith("The·violinist")


def test_the_lines_shown_for_a_context_hold_its_words_whole_and_in_a_row(session):
    lines = "A red hen. The hen is red. Hen and hen. A tired hen. The red hen and a red hen ran."
    session.upload(hens=f"{lines} {PARAGRAPH}".encode()).go("ngrams").set("context", "red hen")
    shown = [re.sub("<.*?>", "", x) for x in re.findall('"excerpt".*?>(.*?)</p>', session.markup)]
    assert shown == ["A red hen. hens.txt", "The red hen and a red hen ran. hens.txt"]


def test_a_view_that_guesses_the_next_word_is_not_given_a_finished_sentence(session):
    session.paste(PARAGRAPH).go("next-word", view="rivals", source="upload")
    assert "go on from “The violinist tuned her violin while the rain fell on”" in session.text


def test_an_analogy_falls_back_to_words_that_the_text_has(session, two_topics_text):
    text = two_topics_text + " He took his hat, and she took her coat." * 20
    session.upload(book=text.encode()).wait().go("map", view="analogy", source="upload").wait()
    assert [box.value for box in session.app.text_input] == ["he", "his", "she"]
