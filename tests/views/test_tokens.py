import re

from tests.views.harness import claim


@claim("tokens", "No merges at all")
def test_without_merges_the_tokens_are_bytes(figure):
    assert figure.panels[2].under == [str(byte) for byte in b"happy dog"]


@claim("tokens", "Another script")
def test_bpe_spells_words_that_have_no_id(figure):
    assert set(figure.panels[0].under) == {"?"}
    assert len(figure.panels[2].under) == 9


@claim("tokens", "A few words do most of the work")
def test_a_hundred_words_cover_half_of_the_text(figure):
    assert int(re.search(r"cover (\d+)%", figure.notice)[1]) > 50
