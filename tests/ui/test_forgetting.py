"""What one student leaves for the next at the same browser."""

from streamlit.testing.v1 import AppTest


def forget_in_another_tab(browser):
    script = "from explorer.ui.session import forgetting\nforgetting.forget_everything()"
    tab = AppTest.from_string(script, default_timeout=120)
    tab.session_state["browser"] = browser
    assert not tab.run().exception


def last_question(visit, browser):
    return visit("", browser=browser, lesson="attention", stop="17").press("`Lily`").text


def test_a_reload_keeps_the_score_and_forgetting_drops_it(visit):
    first = visit("self-attention", lesson="attention", stop="15").press("`99%`")
    assert "1 of 2" in last_question(visit, first.browser)
    assert "1 of 1" in last_question(visit, browser=None)
    forget_in_another_tab(first.browser)
    assert "1 of 1" in last_question(visit, first.browser)


def test_forgetting_clears_what_was_typed_in_this_browsers_tabs_and_in_no_others(visit):
    own, stranger = (visit("subwords", view="shared").set("other", "secret") for _ in "ab")
    own.go("masks").set("text", "my secret")
    forget_in_another_tab(own.browser)
    assert own.run().address == own.go("subwords").address == {}
    assert own.sent["address"]["forgottenAt"] > stranger.run().sent["address"]["forgottenAt"]
    assert stranger.address["other"] == "secret"
    assert own.go("masks").set("text", "the next one").run().address == {"text": "the next one"}
