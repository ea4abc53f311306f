import numpy as np

from explorer.text.reading import read_files
from explorer.views.masks.panels.working import STAGES
from tests.views.harness import claim, says, view

PARAGRAPH = (
    "The violinist tuned her violin while the rain fell on Zorbville. Her brother made soup, and "
    "the cat slept beside the warm stove until the concert began."
)


@claim("masks", "Take the mask away")
def test_with_no_mask_tokens_look_ahead(figure):
    assert np.triu(figure.panels[0].weights, 1).sum(axis=1).max() > 0.3


@claim("masks", "Change the future")
def test_only_the_causal_mask_keeps_an_edit_from_earlier_rows(figure):
    causal, unmasked = (each.values for each in figure.panels)
    assert not causal[:7].any()
    assert causal[7:].any()
    assert unmasked[:7].all()


@claim("masks", "Change the past")
def test_an_edit_reaches_every_later_token_under_the_causal_mask(figure):
    assert figure.panels[0].values[2:].all()


def mean_loss(figure):
    return figure.panels[0].losses.mean()


@claim("masks", "Let it peek")
def test_seeing_the_answers_more_than_halves_the_loss(figure):
    assert mean_loss(figure) < mean_loss(view("masks", view="loss")) / 2


@claim("masks", "See only yourself")
def test_a_window_of_one_is_fair_and_has_a_higher_loss(figure):
    mask = figure.panels[0].mask
    np.testing.assert_array_equal(mask == 0, np.eye(len(mask)))
    assert mean_loss(figure) > mean_loss(view("masks", view="loss"))


@claim("masks", "Padding is not causal")
def test_fillers_change_nothing_for_the_real_tokens(figure):
    padded = figure.panels[0].weights
    unpadded = view("masks", mask="bidirectional").panels[0].weights
    assert not padded[:, -3:].any()
    np.testing.assert_allclose(padded[:-3, :-3], unpadded, atol=1e-4)


@claim("masks", "A window of three")
def test_a_window_shows_a_token_and_the_two_before(figure):
    seen = figure.panels[0].weights > 0
    assert len(seen) > 3
    for query in range(2, len(seen)):
        assert np.flatnonzero(seen[query]).tolist() == [query - 2, query - 1, query]


def test_examples_from_a_book_begin_after_its_table_of_contents():
    contents = "".join(f"Chapter {n}\n\n" for n in range(300))
    heading = "A TALE OF A VIOLIN AND OF SOME SOUP\n\n"
    book = f"This is the title of a long book\n\n{contents}{heading}" + f"{PARAGRAPH}\n\n" * 5
    tokens = view("masks", read_files([("book.txt", book.encode())])).panels[0].tokens
    assert "".join(tokens[1:]).startswith("The·violinist")


def test_each_stage_has_its_own_sentence():
    said = {stage: view("masks", stage=stage).notice for stage in STAGES}
    assert says(said["view"], "·the", "guess", "·park")
    assert says(said["scores"], "·park", "96.0", "answer")
    assert "from 44.9 to 7.9" in said["scale"]
    assert says(said["mask"], "−∞", "4", "11", "·the")
    assert says(said["softmax"], "·ran", "50%", "−∞", "0", "4 hidden")
    assert says(said["sum"], "nothing", "·park", "19%")


def test_an_answer_is_said_to_be_hidden_only_where_the_mask_hides_it():
    panel = view("masks", mask="prefix", size=4).panels[0]
    *said, last = (stages[0].text for stages in panel.notices)
    in_sight = (np.diagonal(panel.mask, 1) == 0).tolist()
    assert ["answer is in sight" in each for each in said] == in_sight
    assert ["the mask hides it" not in each for each in said] == in_sight
    assert "has no answer to guess" in last


def test_the_padding_mask_says_what_a_filler_is():
    assert "only <pad>" in view("masks", mask="padding").notice
    assert "<pad>" not in view("masks", mask="bidirectional").notice
