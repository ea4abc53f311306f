import re

import numpy as np
import pytest

from explorer import InputError
from explorer.embeddings.settings import ARCHITECTURES, OBJECTIVES
from explorer.figures import safe
from explorer.text.reading import read_files
from explorer.views.training.analysis.toy_language import KINDS
from tests.views.harness import claim, says, view, words_of

STAGES = ["task", "lookup", "average", "scores", "chances", "loss", "gradient", "moves"]


def random_updates(architecture, objective):
    """Each update's frames by stage, on sentences of so few words that many of them repeat."""
    rng = np.random.default_rng(0)
    for seed in range(6):
        text = " ".join(["dog", "cat", *rng.choice(["dog", "cat", "fox", "hen"], seed + 1)])
        settings = {"model": architecture, "objective": objective, "window": seed % 5 + 1}
        frames = view("training", view="update", text=text, seed=seed, **settings).frames
        for first in range(0, len(frames), len(STAGES)):
            yield dict(zip(STAGES, frames[first:], strict=False))


def said(frame):
    return safe.as_html(frame.notice).text


def flow(frame):
    return frame.panels[0]


@claim("training", "A wider window")
def test_skipgram_makes_six_examples_where_cbow_makes_one(figure):
    assert [len(panel.examples) for panel in figure.panels] == [1, 6]


@claim("training", "The narrowest window")
def test_a_window_of_one_holds_the_word_on_either_side(figure):
    cbow, skipgram = (table[1:] for table in figure.tables)
    assert cbow == [["cat + on", "sat"]]
    assert skipgram == [["sat", "cat"], ["sat", "on"]]


@claim("training", "See the nudge")
def test_one_update_raises_the_chance_of_the_answer(figure):
    before, after = (flow(frame).chances @ flow(frame).labels for frame in figure.frames[6:8])
    assert after > before
    assert f"from {safe.percent(before)} to {safe.percent(after)}." in figure.notice


@claim("training", "Score only a few words")
def test_negative_sampling_scores_at_most_four_words(figure):
    assert 2 <= len(figure.panels[0].scores) <= 4 < len(figure.panels[0].outputs.names)


@claim("training", "Take tiny steps")
def test_a_low_rate_leaves_a_higher_loss(figure):
    usual = view("training", view="play", step=99)
    assert figure.tables[1][-1][2] > usual.tables[1][-1][2] + 0.1


def test_real_guesses_open_on_a_word_that_both_models_get_right():
    figure = view("training", view="guess")
    _, cbow, skipgram = figure.panels
    assert (cbow.labels[0], cbow.lit) == ("✓ river", [0])
    assert cbow.values[0] > 2 * cbow.values[1]
    assert {skipgram.labels[at] for at in skipgram.lit} == {"✓ flows", "✓ the", "✓ lake"}


@pytest.mark.parametrize("window", [1, 5])
def test_any_sentence_opens_on_its_best_guessed_word_whatever_the_window(window):
    figure = view("training", view="guess", text="he plays guitar in a rock band", window=window)
    frames = view("training", view="guess", text=figure.settings["text"]).frames
    ranks = [int(re.search(r"number (\d+) of", said(frame))[1]) for frame in frames]
    assert int(figure.settings["step"]) == np.argmin(ranks) > 0


@claim("training", "A harder guess")
def test_cbow_ranks_the_hidden_word_high(figure):
    assert 8 < int(re.search(r"ranks violin as number (\d+) of 30,000", figure.notice)[1]) <= 100


@claim("training", "Take the clues away")
def test_a_narrow_window_ranks_the_hidden_word_lower(figure):
    rank = re.search(r"ranks violin as number ([\d,]+) of", figure.notice)[1]
    assert int(rank.replace(",", "")) > 500


def test_the_hidden_word_always_has_a_lit_bar():
    for frame in view("training", view="guess").frames:
        bars = frame.panels[-2]  # CBOW's, before skip-gram's.
        word, rank = re.search(r"ranks (\w+) as number ([\d,]+)", said(frame)).groups()
        (lit,) = bars.lit
        assert bars.labels[lit] in (f"✓ {word}", f"{word} (no. {rank})")
        assert (np.diff(bars.values) <= 0).all()


@claim("training", "Skip to the end")
def test_every_kind_of_word_gathers(figure):
    assert figure.frame.label == "Update 3,000"
    assert len(words_beside_their_kind(figure.panels[0])) == 12


def test_update_three_says_why_one_word_moves_twice_as_far():
    figure = view("training", view="update", step=23)
    before, after = (flow(frame).inputs for frame in figure.frames[22:24])
    moved = dict(zip(after.names, after.values - before.values, strict=True))
    assert figure.frame.label == "Update 3: the rows move"
    assert after.used.count(after.names.index("the")) == 2
    np.testing.assert_allclose(moved["the"], 2 * moved["cat"])
    assert says(figure.notice, "×2", "twice")
    assert says(words_of(figure), "output row", "−0.5")


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_both_tables_move_exactly_as_the_page_says(architecture, objective):
    for frames in random_updates(architecture, objective):
        before, after = flow(frames["gradient"]), flow(frames["moves"])
        sentence = said(frames["moves"])
        assert sentence.startswith(f"{len(set(before.inputs.used))} input row")
        assert f" and {len(set(before.outputs.used))} output row" in sentence
        assert ("overshot" in sentence) == (after.loss > before.loss)

        uses = np.bincount(before.inputs.used, minlength=len(before.inputs.names))
        expected = -0.5 * np.outer(uses, before.gradient)
        np.testing.assert_allclose(after.inputs.values - before.inputs.values, expected, atol=1e-9)
        most_uses = max(*uses, *np.bincount(before.outputs.used))
        assert re.findall(r"marked ×(\d+)", sentence) == ([str(most_uses)] if most_uses > 1 else [])

        errors = before.chances - before.labels
        steps = np.bincount(before.outputs.used, errors, minlength=len(before.outputs.names))
        moved = after.outputs.values - before.outputs.values
        np.testing.assert_allclose(moved, -0.5 * np.outer(steps, before.hidden), atol=1e-9)


def test_each_stage_adds_one_part_to_the_picture():
    parts = ["hidden", "scores", "chances", "loss", "gradient"]
    frames = view("training", view="update").frames[:7]
    drawn = [[part for part in parts if getattr(flow(each), part) is not None] for each in frames]
    assert drawn == [[], *(parts[:count] for count in range(6))]


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_averaging_and_noise_are_spoken_of_only_where_there_is_some(architecture):
    had_noise = set()
    for frames in random_updates(architecture, "negative"):
        given = len(flow(frames["lookup"]).inputs.used)
        assert ("order of the words is lost" in said(frames["average"])) == (given > 1)
        assert ("undivided" in said(frames["gradient"])) == (given > 1)
        has_noise = len(flow(frames["scores"]).scores) > 1
        assert ("0% for the noise" in said(frames["chances"])) == has_noise
        assert ("draws are skipped" in said(frames["scores"])) != has_noise
        had_noise.add(has_noise)
    assert had_noise == {True, False}


def test_the_lit_nodes_are_named_with_the_branch_that_is_drawn_and_its_chance():
    for frames in random_updates("cbow", "hierarchical"):
        scored = flow(frames["scores"])
        names = [scored.outputs.names[row] for row in scored.outputs.used]
        *nodes, leaf = sorted(
            (box for box in frames["chances"].panels[0].boxes if box.lit), key=lambda box: box.x
        )
        path = zip(names, scored.scores, nodes, [*nodes[1:], leaf], strict=True)
        for name, score, node, following in path:
            branch, sign = ("↑", 1) if following.y < node.y else ("↓", -1)
            chance = safe.percent(1 / (1 + np.exp(-sign * score)))
            assert node.text == f"{name} {branch} {chance}"
            assert f"{chance} ({name} {branch})" in said(frames["chances"])


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_ten_words_leave_every_sentence_of_an_update_short(objective):
    text = "yesterday several curious children watched enormous elephants crossing muddy rivers"
    figure = view("training", view="update", text=text, objective=objective, window=5)
    assert max(len(said(frame)) for frame in figure.frames) < 200


@pytest.mark.parametrize("window", [1, 2, 5])
def test_the_sentences_count_the_words_that_the_window_holds(window):
    text = "she plays the old violin in town"
    pairs = view("training", view="pairs", text=text, window=window).frames
    guesses = view("training", view="guess", text=text, window=window).frames
    for centre, (pair, guess) in enumerate(zip(pairs, guesses, strict=True)):
        size = min(centre, window) + min(6 - centre, window)
        assert (f"holds {size} other words" if size > 1 else "one other word") in said(pair)
        assert (f"the {size} other words" if size > 1 else " alone, ") in said(guess)
        assert ("average" in said(guess)) == (size > 1)


@pytest.mark.parametrize(
    ("parameters", "remark", "is_made"),
    [
        ({"text": "The cat sat."}, "in lower case and without punctuation", True),
        ({"text": "the cat sat"}, "in lower case and without punctuation", False),
        ({"text": "a b " * 20}, "first 30 of the sentence's 40 words", True),
        ({"view": "update", "model": "skipgram"}, "first 12 of its 22 examples", True),
        ({"view": "update"}, "are the first", False),
        ({"view": "guess", "text": "the zorbix sat"}, "for having no vector: zorbix", True),
    ],
)
def test_whatever_is_left_out_is_mentioned(parameters, remark, is_made):
    assert (remark in words_of(view("training", **parameters))) == is_made


def test_a_refusal_says_which_words_were_looked_at():
    with pytest.raises(InputError, match="two different words among its first 10"):
        view("training", view="update", text="a " * 10 + "b")


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("Cats chase mice. Dogs chase cats.", ""),
        (" ".join(f"w{number}" for number in range(30)), "its 24 commonest words."),
        (
            "Cats chase mice. " * 1501,
            "its first 1,500 sentences, and those to their 3 commonest words.",
        ),
    ],
    ids=["whole", "many words", "many sentences"],
)
def test_the_toy_says_how_it_cut_a_text(text, remark):
    figure = view("training", read_files([("a.txt", text.encode())]), view="play")
    assert re.findall(r"cut down to (.*?\.)", words_of(figure)) == ([remark] if remark else [])
    assert "see whether words" in figure.notice


def test_gathering_is_promised_and_counted_as_it_happens():
    promises = set()
    for rate, objective in [(0.2, "softmax"), (0.02, "negative"), (0.5, "hierarchical")]:
        frames = view("training", view="play", rate=rate, objective=objective).frames
        for frame in frames[70:]:
            assert f": {len(words_beside_their_kind(frame.panels[0]))} of 12." in said(frame)
        promised = "watch words that are used alike gather" in said(frames[0])
        assert promised == said(frames[-1]).endswith(": 12 of 12.")
        promises.add(promised)
    assert promises == {True, False}


def test_the_toys_formula_adds_up_when_a_word_is_given_twice():
    corpus = read_files([("a.txt", b"The cat the dog the hen the fox the owl the.")])
    settings = {"view": "play", "model": "cbow", "window": 1}
    repeated = set()
    for step in range(9):
        figure = view("training", corpus, step=step, **settings)
        worked = figure.maths[0].source.split("partial h = ")[1]
        x, y, *factors, dx, dy, new_x, new_y = map(float, re.findall(r"-?[\d.]+", worked))
        moved = np.array([x, y]) - np.prod(factors) * np.array([dx, dy])
        np.testing.assert_allclose(moved, [new_x, new_y], atol=0.003)
        assert ("is given twice" in words_of(figure)) == (len(factors) == 2)
        repeated.add(len(factors) == 2)
    assert repeated == {True, False}


def words_beside_their_kind(plane):
    """The coloured words whose nearest word, of all that are drawn, has their own colour."""
    words = [word for dots in plane.dots for word in dots.labels]
    points = np.vstack([dots.xy for dots in plane.dots])
    distances = np.linalg.norm(points[:, None] - points, axis=-1)
    np.fill_diagonal(distances, np.inf)
    nearest = dict(zip(words, np.array(words)[distances.argmin(axis=1)], strict=True))
    return {word for kind in KINDS.values() for word in kind if nearest[word] in kind}


def test_a_toy_that_guesses_only_the_next_word_also_gathers_the_animals():
    next_word = view("training", view="play", model="next", step=99).panels[0]
    skipgram = view("training", view="play", step=99).panels[0]
    assert {"cat", "dog", "fox"} <= words_beside_their_kind(next_word)
    assert not np.allclose(next_word.dots[0].xy, skipgram.dots[0].xy)
