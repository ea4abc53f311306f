"""The views that do sums with a few words: cosines, analogies and axes."""

import re

import numpy as np
import pytest

from explorer import InputError
from explorer.text.reading import read_files
from explorer.views import spec
from explorer.views.headless import HeadlessPage
from explorer.views.layout import Refusal
from explorer.views.map.vector_choice import MODELS, choose_vectors
from tests.views.harness import claim, says, view, words_of

every_model = pytest.mark.parametrize("model", [name for name in MODELS if name != "file"])


def on(model, **address):
    source = {"source": "topics"} if model == "counts" else {}
    return {"model": model, **source, **address}


def random_words(model, sizes):
    """For each size, so many different words. The first word's neighbours make half of the sets."""
    vectors = choose_vectors(HeadlessPage(on(model))).vectors
    rng = np.random.default_rng(0)
    for turn, size in enumerate(sizes):
        words = rng.choice(vectors.words[:2000], size, replace=False).tolist()
        if turn % 2:
            words = [words[0], *dict(vectors.neighbours(words[0], size - 1))]
        yield vectors, words


@claim("map", "Opposites are neighbours")
def test_opposites_are_closer_than_strangers(figure):
    cosines = figure.panels[0].values
    assert cosines[0, 1] > cosines[0, 4]
    assert cosines[2, 3] > cosines[2, 4]


@claim("map", "King − man + woman")
def test_only_cbow_puts_the_queen_first(figure):
    def answers(figure):
        return [row[0] for row in figure.panels[1].rows if "(given)" not in row[0]]

    assert answers(figure)[0] == "queen"
    by_skipgram = view("map", **{**figure.settings, "model": "skipgram"})
    assert answers(by_skipgram)[:2] == ["throne", "queen"]


@claim("map", "A step in grammar")
def test_the_step_to_the_past_tense_leads_to_swam(figure):
    assert "The nearest new word is swam," in figure.notice


@claim("map", "Sea or land, animal or machine")
def test_four_kinds_of_thing_get_four_corners(figure):
    (dots,) = figure.panels[0].dots
    corners = dict(zip(dots.labels, np.sign(dots.xy).tolist(), strict=True))
    found = [corners[word] for word in ["whale", "submarine", "sheep", "tractor"]]
    assert found == [[-1, -1], [-1, 1], [1, -1], [1, 1]]


@claim("map", "One word, two meanings")
def test_bank_is_near_two_words_that_are_far_apart(figure):
    bank, money, _, river, _ = range(5)
    cosines = figure.panels[0].values
    assert min(cosines[bank, money], cosines[bank, river]) > 2 * cosines[money, river]


def test_another_language_opens_on_its_topics_and_asks_for_words_without_a_sermon():
    rng = np.random.default_rng(0)
    everywhere = ["comme", "deux", "avec", "dans", "pour", "elle"]
    topics = [f"sujet{letter}" for letter in "abcdefghijklmnopqrstuvwx"]
    lines = (
        " ".join(rng.choice([*everywhere, topic], 8)) + "." for topic in topics for _ in range(12)
    )
    corpus = read_files([("livre.txt", "\n".join(lines).encode())])
    for tab, boxes in {"analogy": "abc", "axes": "xy"}.items():
        figure = view("map", corpus, view=tab, source="upload")
        assert set(" ".join(figure.settings[box] for box in boxes).split()) <= set(topics)
        assert "of your own" in figure.notice
        assert "stereotypes" not in words_of(figure)


def test_stereotypes_are_named_only_beside_an_axis_about_people():
    assert "stereotypes" in view("map", view="axes").notice
    assert "stereotypes" not in view("map", view="axes", x="sea land").notice


def test_an_analogy_falls_back_to_words_that_the_text_has(two_topics_text):
    text = two_topics_text + " He took his hat, and she took her coat." * 20
    settings = view("map", read_files([("book.txt", text.encode())]), view="analogy").settings
    assert [settings[name] for name in "abc"] == ["he", "his", "she"]


@every_model
def test_an_answer_is_said_to_beat_the_given_words_only_when_it_does(model):
    for vectors, given in random_words(model, [3] * 12):
        figure = view("map", **on(model, view="analogy", **dict(zip("abc", given, strict=True))))
        a, b, c = vectors.unit[[vectors.row(word) for word in given]]
        cosines = vectors.unit @ (b - a + c)
        nearest = vectors.words[cosines.argmax()]
        assert ("beats even the given words" in figure.notice) == (nearest not in given)
        assert (f"Nearest of all is {nearest} itself" in figure.notice) == (nearest in given)
        assert "usual" not in figure.notice
        assert len(figure.panels[1].greyed) == 3  # However far down a given word comes.


def test_two_words_in_one_box_do_not_shift_the_others():
    with pytest.raises(Refusal, match="new york has no vector: it is more than one") as refusal:
        view("map", view="analogy", a="usa", b="new york", c="france")
    assert [each.changes for each in refusal.value.message.buttons] == [{"b": "new"}, {"b": "york"}]


def test_an_analogy_names_the_box_that_needs_mending():
    with pytest.raises(InputError, match="the box “is to this”"):
        view("map", view="analogy", b=" ")
    with pytest.raises(Refusal) as refusal:
        view("map", view="analogy", c="japann")
    assert refusal.value.message.buttons[0].changes == {"c": "japan"}
    assert view("map", view="analogy", c=" Japan? ").notice == view("map", view="analogy").notice


def test_a_word_on_the_side_of_she_is_not_said_to_lie_toward_he():
    figure = view("map", view="axes", words="queen actress mother nurse")
    assert (figure.panels[0].dots[0].xy[:, 0] > 0).all()
    assert says(figure.notice, "No word", "side of he")
    assert says(figure.notice, "actress (0.42)", "furthest", "she", "mother (0.25)", "least")


@every_model
def test_a_word_is_said_to_lie_toward_an_end_only_on_its_side(model):
    for _, (left, right, *words) in random_words(model, [3, 3, 4, 4, 5, 5, 9, 9] * 2):
        axis = f"{left} {right}"
        figure = view("map", **on(model, view="axes", x=axis, y=axis, words=" ".join(words)))
        across = dict(zip(words, figure.panels[0].dots[0].xy[:, 0].round(2), strict=True))
        signs = {left: -1, right: 1}
        pattern = r"(\S+) \(\S+\) (?:lies furthest toward|toward|lies on the side of) (\S+)[,.]"
        said = {end: word for word, end in re.findall(pattern, figure.notice)}
        for end, sign in signs.items():
            furthest = max(sign * x for x in across.values())
            assert (end in said) == (furthest > 0), figure.notice
            assert end not in said or sign * across[said[end]] == furthest


def test_pairs_that_cancel_are_no_axis():
    with pytest.raises(InputError, match="cancel out"):
        view("map", view="axes", x="he she, man woman, she he, woman man")


def test_whatever_is_left_out_is_named():
    figure = view("map", view="axes", x="he she it" + ", man woman" * 8)
    assert says(words_of(figure), "2 words", "leaves out it")
    assert "the first 8 of your 9 pairs" in words_of(figure)
    figure = view("map", view="cosines", words="cat dog qqa qqb qqc qqd qqe")
    assert all(f"qq{letter}" in words_of(figure) for letter in "abcde")


def test_the_two_tabs_with_a_box_of_words_each_keep_their_own():
    assert "words" in spec.load("map").tab_resets
    assert view("map", view="axes", words="cat dog").panels[0].dots[0].labels == ["cat", "dog"]
    assert view("map", view="cosines", words="cat dog").panels[0].rows.labels == ["cat", "dog"]


@every_model
def test_the_cosine_table_names_its_extremes_and_one_pair_is_not_both(model):
    for vectors, words in random_words(model, [2, 2, 5, 5]):
        notice = view("map", **on(model, view="cosines", words=" ".join(words))).notice
        if len(words) == 2:
            assert notice.startswith(f"{words[0]} and {words[1]} have a cosine of")
            continue
        others = np.where(np.eye(5), np.nan, vectors.cosines(words))
        closest = re.search(r"(\S+) and (\S+) are the most alike", notice).groups()
        furthest = re.search(r"(\S+) and (\S+) the least", notice).groups()
        assert vectors.cosines(closest)[0, 1] == pytest.approx(np.nanmax(others), abs=1e-6)
        assert vectors.cosines(furthest)[0, 1] == pytest.approx(np.nanmin(others), abs=1e-6)


@pytest.mark.parametrize(
    "typed",
    [
        "good vs bad",
        "Good VS. bad",
        "good/bad",
        "good-bad",
        "good -> bad",
        "from good to bad",
        "good, bad",
    ],
)
def test_an_axis_has_the_same_ends_however_they_are_joined(typed):
    figure = view("map", view="axes", x=typed)
    assert figure.panels[0].axes[:2] == ["good", "bad"]
    assert not figure.messages


def test_a_joining_word_can_be_an_end_and_pairs_need_no_commas():
    assert view("map", view="axes", x="from to").panels[0].axes[:2] == ["from", "to"]
    bare, parted = (view("map", view="axes", x=f"he she{mark} man woman") for mark in ("", ","))
    assert bare.tables == parted.tables
