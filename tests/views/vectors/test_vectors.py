import re

import numpy as np
import pytest
from scipy.spatial import distance

from explorer import InputError, bundled
from explorer.text.reading import read_files
from tests.views.harness import claim, view, words_of


def distances(frame):
    arrows = frame.panels[1]
    table = distance.squareform(distance.pdist(arrows.points))
    return {
        word: {other: table[i, j] for j, other in enumerate(arrows.names) if i != j}
        for i, word in enumerate(arrows.names)
    }


def nearest(by_word):
    return min(by_word, key=by_word.get)


def bars_of(frame):
    bars = frame.panels[1]
    return dict(zip(bars.labels, bars.values, strict=True))


def dot_and_cosine(figure):
    return figure.tables[0][3][1], figure.tables[0][4][1]


@claim("vectors", "Colours, numbers and days")
def test_each_word_lands_nearest_to_one_of_its_kind(figure):
    kinds = [{"red", "green", "blue"}, {"two", "three"}, {"monday", "friday"}]
    apart = distances(figure.frame)
    assert all(nearest(apart[word]) in kind for kind in kinds for word in kind)


@claim("vectors", "Two numbers can mislead")
def test_a_third_number_parts_the_car_from_the_dog(figure):
    two, three = (distances(frame)["car"] for frame in figure.frames[:2])
    assert two["dog"] < two["truck"]
    assert nearest(three) == "truck"


@claim("vectors", "Make a right angle")
def test_arrows_at_right_angles_have_no_dot_product(figure):
    assert dot_and_cosine(figure) == (0, 0)


@claim("vectors", "Halve one arrow")
def test_a_shorter_arrow_changes_the_dot_product_only(figure):
    assert dot_and_cosine(view("vectors", view="arrows")) == pytest.approx((12, 0.65), abs=0.005)
    assert dot_and_cosine(figure) == pytest.approx((6, 0.65), abs=0.005)


@claim("vectors", "A cat and a kitten")
def test_ids_put_a_kitten_far_from_a_cat(figure):
    ids, _, learned = map(bars_of, figure.frames)
    assert ids["teeth"] == 1
    assert ids["kitten"] > 20_000
    assert learned["kitten"] > learned["teeth"]


@claim("vectors", "Two words for one thing")
def test_one_hot_vectors_know_no_synonyms(figure):
    assert bars_of(figure.frame)["large"] == 0
    assert bars_of(figure.frames[2])["large"] > 0.5


@claim("vectors", "Unrelated words")
def test_unrelated_words_are_almost_at_right_angles(figure):
    assert abs(figure.panels[2].cosine) < 0.05


@claim("vectors", "Opposites")
def test_opposites_have_a_high_cosine(figure):
    assert figure.panels[2].cosine > 0.7


def test_the_numbers_that_are_called_real_are_the_models(skipgram):
    table, written_out = view("vectors", words="dog Violin", row=1, step=2).panels
    np.testing.assert_array_equal(table.values, [skipgram["dog"], skipgram["violin"]])
    np.testing.assert_array_equal(written_out.values, skipgram["violin"])


def test_the_word_that_is_called_nearest_is_so_in_that_frame(skipgram):
    rng = np.random.default_rng(0)
    common = [word for word in skipgram.words[:3000] if word.isalpha()]
    for count in [2, 3, 5, 8, 8]:
        words = rng.choice(common, size=count, replace=False).tolist()
        chosen = {"words": " ".join(words), "row": count - 1}
        two, three, full = view("vectors", **chosen).frames
        assert f"nearest to {nearest(distances(two)[words[-1]])}." in two.notice.text
        assert ("moves no two" in three.notice.text) == (count <= 3)
        apart = {word: np.linalg.norm(skipgram[word] - skipgram[words[-1]]) for word in words[:-1]}
        assert full.notice.text.endswith(f"is {nearest(apart)}.")

        by_id, _, learned = view("vectors", view="onehot", **chosen).frames
        gaps = {word: abs(skipgram.row(word) - skipgram.row(words[-1])) for word in words[:-1]}
        assert f"nearest to {nearest(gaps)}," in by_id.notice.text
        most_alike = words[skipgram.cosines(words)[-1, :-1].argmax()]
        assert f"{most_alike} is most like {words[-1]}" in learned.notice.text
        is_luck = most_alike == nearest(gaps) and count > 2
        assert ("happens to be" in by_id.notice.text) == is_luck


@pytest.mark.parametrize("text", ["", "stories", "topics"])
def test_why_not_ids_opens_on_ids_that_mislead(text):
    opening = read_files([("a.txt", bundled.sample(text).opening(3000).encode())]) if text else None
    by_id, _, learned = view("vectors", opening, view="onehot").frames
    _, *gaps = by_id.panels[1].values
    _, *cosines = learned.panels[1].values
    assert (np.argmax(cosines), np.argmin(gaps)) == (0, 1)
    assert cosines[0] > cosines[1] + 0.2
    assert "is more like it" in by_id.notice.text


def test_ids_that_make_sense_are_called_luck():
    assert "happens to be" in view("vectors", view="onehot", words="dog cat the").notice


@pytest.mark.parametrize(
    ("arrows", "said"),
    [
        ("1,3,1.5,4.5", "point the same way"),
        ("5,0,5,0.5", "dot product, 25, is positive"),
        ("5,0,0,-2", "right angles"),
        ("5,0,-2,1", "dot product, −10, is negative"),
        ("1,3,-0.5,-1.5", "opposite ways"),
        ("0,0,1,1", "no cosine"),
    ],
)
def test_the_arrows_choose_their_sentence(arrows, said):
    assert said in view("vectors", view="arrows", arrows=arrows).notice


def test_one_hot_columns_are_left_out_only_where_there_are_some(skipgram):
    words = [skipgram.words[row] for row in (0, 1, 5)]
    table = view("vectors", view="onehot", words=" ".join(words), step=1).panels[0]
    assert (table.headings, table.skips) == (["0", "1", "5"], [2, 3])


def test_the_cosine_is_worked_from_all_the_products(skipgram):
    figure = view("vectors", view="cosine", a="hot", b="Cold")
    table, bars, angle = figure.panels
    np.testing.assert_allclose(table.values[2], skipgram["hot"] * skipgram["cold"], rtol=1e-6)
    assert bars.products.sum() == pytest.approx(angle.dot)
    assert angle.cosine == pytest.approx(1 - distance.cosine(skipgram["hot"], skipgram["cold"]))
    usual = np.mean([cosine for _, cosine in skipgram.neighbours("hot", len(skipgram))])
    said = [float(number) for number in re.findall(r"\d\.\d\d", figure.notice)]
    assert said == pytest.approx([angle.cosine, usual], abs=0.005)


def test_words_that_are_left_out_are_named_or_counted():
    said = words_of(view("vectors", words="qwzx one two three four five six seven eight nine"))
    assert "qwzx is not among" in said
    assert "first 8 of these 9 words" in said


def test_one_word_is_too_few():
    with pytest.raises(InputError, match="two different words"):
        view("vectors", words="cat Cat")


def test_a_text_opens_on_its_own_words(two_topics):
    names = view("vectors", two_topics, space="own").panels[0].names
    assert len(names) == 7
    assert set(names) <= set(two_topics.counts)
