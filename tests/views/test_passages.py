"""What every view that reads a passage does to it, and says."""

from tests.views.harness import view, words_of


def test_a_last_word_that_is_left_to_guess_is_named(two_topics):
    figure = view("attention", two_topics, tab="off", sentence=1)
    assert f"The last word, {two_topics.lines[0].split()[-1]}, is left" in words_of(figure)


def test_every_view_writes_casual_english_out_for_a_translator():
    figure = view("attention", model="translator", text="where is the station")
    assert "read as “Where is the station?”" in words_of(figure)


def test_the_least_temperature_that_a_link_can_give_draws_the_likeliest_token():
    coldest = view("transformer", view="generate", temperature="1e-40")
    frozen = view("transformer", view="generate", temperature=0)
    assert coldest.frames[-1].panels[0].tokens == frozen.frames[-1].panels[0].tokens
