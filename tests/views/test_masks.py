import numpy as np

from explorer.text.corpus import read_files
from tests.views.harness import claim, view

PARAGRAPH = (
    "The violinist tuned her violin while the rain fell on Zorbville. Her brother made soup, and "
    "the cat slept beside the warm stove until the concert began."
)


@claim("masks", "Take the mask away")
def test_with_no_mask_tokens_look_ahead(figure):
    assert np.triu(figure.panels[0].weights, 1).sum(axis=1).max() > 0.3


@claim("masks", "Change the future")
def test_only_the_causal_mask_keeps_an_edit_from_earlier_rows(figure):
    causal, unmasked = (np.nan_to_num(each.values) for each in figure.panels)
    assert not causal[:7].any()
    assert causal[7:].any()
    assert unmasked[:7].any(axis=1).all()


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
    said = {
        stage: view("masks", stage=stage).notice for stage in ("scores", "scale", "mask", "sum")
    }
    assert ". matches best, at −7.1" in said["scores"]
    assert said["scale"].startswith("Dividing by √32 narrows the scores' range from 16.5 to 2.9")
    assert said["mask"].startswith("The mask adds −∞ to 3 of the 11 keys, hiding them from ·park")
    assert said["sum"] == (
        "·park gives 46% of its attention to ·to (token 5). The mask leaves 3 of the 11 keys with "
        "exactly 0. The output is the values, mixed in those shares."
    )
