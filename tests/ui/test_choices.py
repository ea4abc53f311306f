"""The app never changes a visitor's choice unasked."""

PARAGRAPH = (
    "The violinist tuned her violin while the rain fell. Her brother made soup, and the cat slept "
    "beside the warm stove. Then the concert began, and all of the town came to hear it."
)
VECTORS = b"3 2\ncat 1 0\ndog 0.9 0.1\nship 0 1\n"


def test_a_page_is_as_it_was_left_and_presenter_mode_follows(visit):
    session = visit("masks").set("mask", "window").set("presenter", True)
    assert session.go("positions").address == {"presenter": "1"}
    assert session.go("masks").address == {"mask": "window", "presenter": "1"}


def test_a_change_of_tab_keeps_the_model_even_past_a_view_that_cannot_use_it(visit):
    session = visit("transformer", model="tiny-bert").open_tab("Layer by layer")
    assert "Model: tiny-bert." in session.sent["address"]["figure"]["caption"]
    assert (
        "This view cannot use tiny-bert, so it shows tiny-gpt" in session.open_tab("Generate").text
    )
    assert (
        "Model: tiny-bert."
        in session.open_tab("Follow a token").sent["address"]["figure"]["caption"]
    )


def test_what_was_typed_in_one_tab_waits_there(visit):
    session = visit("map", view="axes", words="cook pilot").open_tab("Cosine table")
    assert session.widget("words").value != "cook pilot"
    session.set("words", "red blue").open_tab("Your own axes")
    assert session.widget("words").value == "cook pilot"
    assert session.open_tab("Cosine table").widget("words").value == "red blue"


def test_editing_a_later_word_keeps_the_pinned_token(visit):
    sentence = "The dog did not cross the street because it was too "
    session = visit("attention", text=sentence + "tired", token="9").set("text", sentence + "wide")
    assert session.sent["board"]["params"]["token"][0] == session.address["token"] == "9"
    assert session.set("text", "The dog").sent["board"]["params"]["token"][0] == "2"
    assert session.set("text", sentence + "old").sent["board"]["params"]["token"][0] == "9"


def test_an_experiment_says_that_it_leaves_the_upload_and_offers_the_way_back(visit):
    session = visit("text", source="topics").paste(PARAGRAPH).wait().go("map").set("word", "soup")
    assert "**Try this** on our example" in [each.value for each in session.app.markdown]
    session.press("Days of the week").press("The same vectors, by PCA").set("word", "cold")
    assert session.press("Back to your text").address == {"source": "upload", "word": "soup"}


def test_a_vector_file_keeps_the_text_and_a_new_text_replaces_the_file(visit):
    session = visit("text", source="topics").paste(PARAGRAPH).wait()
    session.go("map").open_tab("Files").upload(mine=VECTORS).wait()
    assert session.address == {"source": "upload", "view": "files", "model": "file"}
    session.go("text").paste(PARAGRAPH + " Again.").wait()
    assert session.go("map").address == {"source": "upload", "view": "files"}


def test_loading_the_file_that_a_link_asks_for_keeps_its_sentence_and_token(visit):
    link = {"source": "upload", "sentence": "2", "token": "14"}
    session = visit("attention", **link)
    assert "uploads do not travel with links" in session.text
    session.go("text", source="topics").paste(PARAGRAPH).wait().go("attention")
    assert session.address == link
    assert "".join(session.panel["queries"]).startswith("<start>Her·brother")


def test_a_message_from_before_the_upload_arrived_does_not_bring_the_sample_back(visit):
    """A browser sends all its widgets' values each time that it asks how a job is going."""
    session = visit("text", source="topics")
    sent_earlier = session.app._tree.get_widget_states()
    session.paste(PARAGRAPH).run()
    session.app._run(sent_earlier)
    assert session.run().address["source"] == "upload"


def test_a_menu_whose_labels_differ_between_tabs_is_a_new_widget_in_each(visit):
    """Or the browser would send back a label that the new menu does not have."""
    session = visit("transformer", model="tiny-bert")
    first = session.widget("source").id
    assert session.open_tab("Two senses").widget("source").id != first


def test_a_sentence_that_is_cut_or_lacks_its_blank_is_told_of_above_the_picture(visit):
    long = "The keys to the cabinet, which my forgetful aunt had lost, were found"
    assert "This view reads only tokens" in visit("self-attention", text=long).text
    assert "the sentence has none" in visit("transformer", model="tiny-bert", text="I ate.").text
    assert "the sentence has none" not in visit("transformer", model="tiny-bert").text
