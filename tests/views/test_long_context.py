import re
from copy import deepcopy
from dataclasses import replace

import numpy as np
import pytest

from explorer import InputError, bundled
from explorer.attention.reach import KINDS
from explorer.figures import safe
from explorer.lessons.answers import recalled
from explorer.text.recall import PLACES
from explorer.views import spec
from explorer.views.layout import Control
from tests.views.harness import claim, page_after, view, words_of

PAGE = "long-context"


@claim(PAGE, "Ask soon")
def test_all_four_models_answer_within_the_windows_reach(figure):
    chances = figure.panels[2].values
    assert len(chances) == 4
    assert chances.min() > 0.9


@claim(PAGE, "Ask much later")
def test_only_the_state_holds_a_distant_fact(figure):
    assert (figure.panels[2].values > 0.5).tolist() == [False, False, False, True]


@claim(PAGE, "Freeze the state")
def test_freezing_the_state_harms_only_what_comes_after(figure):
    (harm,) = figure.panels[0].values
    assert np.abs(harm[:2]).max() < 1e-4 < 0.005 < harm[2:].mean()


@pytest.mark.parametrize(
    ("distance", "models"), [(60, "Memorizing, Block-recurrent"), (220, "Block-recurrent")]
)
def test_a_lessons_answer_names_the_models_that_the_page_shows_to_be_sure(distance, models):
    bars = view(PAGE, view="recall", distance=distance).panels[2]
    assert ", ".join(np.array(bars.labels)[bars.values > 0.5]) == models
    assert recalled(distance).text == f"The models that recall it: {models}."


@pytest.mark.parametrize("distance", [5, 241])
def test_a_lesson_cannot_ask_from_a_distance_that_the_page_lacks(distance):
    with pytest.raises(InputError, match="from 6 to 240"):
        recalled(distance)


def test_tampering_needs_a_second_block():
    with pytest.raises(InputError, match="after the first 64 tokens"):
        view(PAGE, view="tamper", sentences=1)


def notices_of(figure):
    return [safe.as_html(frame.notice).text for frame in figure.frames]


def test_a_fact_inside_the_window_is_not_credited_to_the_state():
    figure = view(PAGE, view="recall", before=0, distance=6)
    assert figure.panels[1].values[3, 5] == pytest.approx(0.99, abs=0.005)
    assert "does not need its state here: its window puts 99% on the answer" in figure.notice
    assert "cannot reach" not in figure.notice
    assert not re.search("never looks back|took the fact in|copied", words_of(figure))


def test_a_distant_fact_is_credited_to_the_state_because_wiping_it_loses_the_answer():
    figure = view(PAGE, view="recall")
    assert figure.notice == (
        "From 60 tokens away, Memorizing and Block-recurrent are sure of box. Sliding window and "
        "Transformer-XL cannot reach it, and can only guess among 16 places. Block-recurrent needs "
        "its state: with that wiped, its chance falls to 29%."
    )
    assert "Memorizing looks most at a, 5 tokens after the answer" in words_of(figure)


@pytest.mark.parametrize("seed", range(24))
def test_what_is_said_of_a_random_recall_trial_agrees_with_its_pictures(seed):
    rng = np.random.default_rng(seed)
    distance = int(6 * 40 ** rng.random())
    story = {"before": rng.integers(61), "distance": distance, "place": rng.choice(PLACES)}
    figure = view(PAGE, view="recall", seed=seed, **story)
    _, looks, bars = figure.panels
    fact = looks.columns.chosen
    knows, _, rest = figure.notice.partition(" sure of ")
    assert [name in knows for name in bars.labels] == (bars.values > 0.5).tolist()
    assert bool(re.search(r"\. Sliding window.* cannot reach", rest)) == (distance > 30)

    wiped = int(re.findall(r"(\d+)%", rest)[-1])
    if "needs its state" in rest:
        assert wiped <= 50 < 100 * bars.values[3]
        assert looks.values[4, fact] > 0.5  # The state had read the fact.
    if "does not need its state" in rest:
        assert wiped >= 50
        assert looks.values[3, fact] > 0.5

    relay = re.search(r"top layer of (.+) looks most at .+, (\d+) tokens? after", words_of(figure))
    if relay:
        row = bars.labels.index(relay[1])
        assert np.nanargmax(looks.values[row]) == fact + int(relay[2])
        assert bars.values[row] > 0.5


def test_the_weight_from_the_layer_below_is_the_models_own():
    figure = view(PAGE, view="recall", before=0, distance=6)
    found = re.search(r"top layer of (.+) looks .+, (\d+) tokens? after", words_of(figure))
    (kind,) = (kind for kind, name in KINDS.items() if name == found[1])
    trace = bundled.model(f"recall-{kind}").trace(" the key is in the box . where is the key ?")
    weight = trace.maps["self"].weights[0, :, 6 + int(found[2]), 6].max()
    assert f"layer below gives {safe.percent(weight)} to the answer" in words_of(figure)


def test_the_story_marks_where_words_are_left_out():
    assert view(PAGE, view="recall", before=20).panels[0].tokens[0] == "·…"
    assert "·…" not in view(PAGE, view="recall", before=3, distance=10).panels[0].tokens


def test_each_model_stays_near_chance_beyond_where_it_is_said_to_fail():
    figure = view(PAGE, view="accuracy")
    said = re.search(r"at (\d+) tokens, and the memory by (\d+). XL fades by (\d+)", figure.notice)
    limits = zip(["window", "memory", "xl"], map(int, said.groups()), strict=True)
    for kind, limit in limits:
        points = [row[1:] for row in figure.tables[0] if row[0] == KINDS[kind]]
        assert all((share < 0.15) == (distance >= limit) for distance, share in points)


@pytest.mark.parametrize(("length", "window"), [(8, 2), (8, 7), (8, 8), (9, 16), (96, 16)])
def test_faint_cells_are_explained_only_when_there_are_some(length, window):
    figure = view(PAGE, length=length, window=window)
    squares = [panel.values for panel in figure.panels[1:]]
    assert ("Faint cells" in figure.notice) == any((each == 0.3).any() for each in squares)
    all_alike = all(np.array_equal(each, squares[0], equal_nan=True) for each in squares)
    assert ("sees the same" in figure.notice) == all_alike
    assert " 1 tokens" not in figure.notice


def test_xl_counts_the_same_operations_as_the_window():
    counts = view(PAGE, view="cost").tables[0]
    xl, window = ([row[1:] for row in counts if row[0] == KINDS[k]] for k in ("xl", "window"))
    assert xl == window != []


@pytest.mark.parametrize("sentences", [1, 7])
def test_weights_are_said_to_sum_to_one_only_where_those_drawn_do(sentences):
    figure = view(PAGE, view="cell", sentences=sentences, head=2)
    *whole, last = (frame.panels[1] for frame in figure.frames)
    for heat in whole:
        axis = {"column": 0, "row": 1}[re.search(r"each (\w+) sums to 1", heat.title)[1]]
        np.testing.assert_allclose(heat.values.sum(axis=axis), 1, atol=1e-4)
    assert "sums to 1" not in last.title
    filler = 64 - last.values.shape[1]
    spent = safe.percent(1 - last.values.sum(axis=1).mean())
    assert f"{filler} filler tokens, on which the state spends {spent}" in notices_of(figure)[-1]


@pytest.mark.parametrize("how", ["wipe", "freeze"])
@pytest.mark.parametrize(("sentence", "block"), [(1, 1), (30, 2), (77, 1)])
def test_each_blocks_sentence_follows_its_extra_loss(how, sentence, block):
    passage = {"sentence": sentence, "sentences": 12}
    figure = view(PAGE, view="tamper", tamper=how, block=block, **passage)
    (means,) = figure.panels[0].values
    worst = max(frame.panels[1].values.max() for frame in figure.frames)
    for frame, notice, mean in zip(figure.frames, notices_of(figure), means, strict=True):
        untouched = np.abs(frame.panels[1].values).max() < 1e-4
        assert ("is as it was" in notice) == untouched
        assert ("rises" in notice) == (not untouched and mean > 0)
        assert ("falls" in notice) == (not untouched and mean < 0)
        assert notice.endswith(f"by {worst:.2f}.")


def test_no_token_is_said_to_suffer_when_the_last_block_is_frozen():
    figure = view(PAGE, view="tamper", tamper="freeze", sentences=4, block=1)
    assert len(figure.frames) == 2
    assert np.abs(figure.panels[1].values).max() < 1e-4
    assert "nothing changes" in figure.notice
    assert "suffers" not in figure.notice


@pytest.mark.parametrize("seed", [None, 0, 1])
def test_the_studys_numbers_choose_what_is_said_of_each_variant(monkeypatch, seed):
    study = bundled.card("long-study")
    rows = deepcopy(study.training["variants"])
    if seed is not None:
        rng = np.random.default_rng(seed)
        for row in rows:
            row.update(milliseconds=rng.uniform(90, 110), parameters=int(rng.integers(10**6)))
    monkeypatch.setattr(bundled, "card", lambda _name: replace(study, training={"variants": rows}))
    smallest = min(row["parameters"] for row in rows)
    for at, notice in enumerate(notices_of(view(PAGE, view="variants"))):
        more = rows[at]["parameters"] - smallest
        assert (f"has {more:,} more" if more else "is the smallest") in notice
        ratio = rows[at % 6 + 6]["milliseconds"] / rows[at % 6]["milliseconds"]
        assert ("about as long" if 0.95 < ratio < 1.05 else f"{ratio:.1f} times") in notice


def test_the_sink_is_said_to_help_only_when_it_does():
    rng = np.random.default_rng(0)
    words = [
        "the",
        "dog",
        "saw",
        "Lily",
        "and",
        "ran",
        "to",
        "a",
        "big",
        "red",
        "park",
        ".",
        "zebra",
    ]
    said = set()
    for _ in range(16):
        text = " ".join(rng.choice(words, size=rng.integers(1, 9)))
        figure = view(PAGE, view="today", text=text, window=rng.integers(2, 6))
        everything, window, sink = figure.panels[2].values
        verdict = re.search("fits|leaves|lowers|raises", figure.notice)[0]
        holds = {
            "fits": everything == window == sink,
            "leaves": abs(sink - window) < 0.01,
            "lowers": sink < window,
            "raises": sink > window,
        }
        assert holds[verdict]
        assert re.search("by (0|. × 10⁻[⁶⁷⁸] of .*), which is rounding", words_of(figure))
        said.add(verdict)
    assert said >= {"fits", "lowers", "raises"}


def test_a_choice_is_reset_only_where_it_would_mean_something_else():
    assert list(spec.load(PAGE).tab_resets) == ["step"]
    for tab, name in [("patterns", "length"), ("tamper", "block")]:
        parts = page_after(PAGE, view=tab, sentences=12).layout.controls
        resets = {part.param.name: part.resets for part in parts if isinstance(part, Control)}
        assert not resets[name]
