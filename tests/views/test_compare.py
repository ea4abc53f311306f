import pytest

from explorer import bundled
from explorer.embeddings import comparison
from explorer.views.layout import Refusal
from tests.views.harness import claim, view


def lists_of(figure):
    return [[each.word for each in side.neighbours] for side in figure.panels[0].sides]


def shared(figure):
    first, second = lists_of(figure)
    return len(set(first) & set(second))


@claim("compare", "Where they agree")
def test_the_models_agree_on_a_month(figure):
    assert shared(figure) >= 8


@claim("compare", "Where they part")
def test_the_models_pick_different_senses_of_lead(figure):
    cbow, skipgram = lists_of(figure)
    assert shared(figure) == 0
    assert {"succeed", "cause"} <= set(cbow)
    assert {"vocalist", "guitarist"} <= set(skipgram)


@claim("compare", "Does frequency matter?")
def test_the_models_agree_less_on_rare_words(figure):
    cbow, skipgram = map(bundled.embedding, ("cbow", "skipgram"))
    overlaps = comparison.overlap(cbow.neighbours, skipgram.neighbours)
    counts = cbow.vectors.counts
    rarest = overlaps[counts < 64].mean()
    assert f"{rarest:.1f} for the rarest" in figure.notice
    assert rarest < overlaps[(counts > 2_000) & (counts < 5_000)].mean() - 0.5


def test_an_unknown_word_gets_near_spellings():
    with pytest.raises(Refusal, match="elefant is not among the 30,000 words") as refusal:
        view("compare", word="elefant")
    assert {"word": "elephant"} in [button.changes for button in refusal.value.message.buttons]
