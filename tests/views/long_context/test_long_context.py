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
from tests.sampling import sampled
from tests.views.harness import claim, page_after, says, view, words_of

PAGE = "long-context"


def tracks_of(figure):
    return figure.panels[-1].tracks


def chance_in(track):
    return int(re.search(r"(\d+)%", track.detail)[1]) / 100


def heights(curve):
    return curve.points[:, 1]


def distances_reached(figure):
    return [int(np.isfinite(track.hops).sum()) - 1 for track in tracks_of(figure)]


@claim(PAGE, "Stack eight layers")
def test_eight_windows_fall_short_of_the_start(figure):
    assert distances_reached(figure)[:2] == [31, 24]


@claim(PAGE, "Triple the text")
def test_only_full_attention_and_the_state_grow_with_the_text(figure):
    assert distances_reached(figure) == [95, *distances_reached(view(PAGE))[1:4], 95]


@claim(PAGE, "Sixteen times the text")
def test_full_attention_takes_twenty_times_as_long_as_the_window(figure):
    full, window, *_ = figure.panels[1].curves
    assert figure.panels[0].lengths[-1] == 16 * figure.panels[0].lengths[0]
    assert heights(full)[-1] > 20 * heights(window)[-1]


@claim(PAGE, "Read the power from the slope")
def test_the_slopes_are_two_and_one(figure):
    slopes = [np.polyfit(*np.log(curve.points).T, 1)[0] for curve in figure.panels[1].curves]
    assert figure.panels[1].log_y
    assert slopes[:2] == pytest.approx([2, 1])


@claim(PAGE, "Ask soon")
def test_all_four_models_answer_within_the_windows_reach(figure):
    assert [chance_in(track) > 0.9 for track in tracks_of(figure)] == [True] * 4


@claim(PAGE, "Ask much later")
def test_only_the_state_holds_a_distant_fact(figure):
    assert [chance_in(track) > 0.5 for track in tracks_of(figure)] == [False, False, False, True]


@claim(PAGE, "Ten blocks later")
def test_the_state_does_not_grow(figure):
    assert (figure.panels[0].block, figure.panels[0].weights.shape) == (10, (32, 64))


@claim(PAGE, "Freeze the state")
def test_freezing_the_state_harms_only_what_comes_after(figure):
    harm = heights(figure.panels[0].curves[0])
    assert np.abs(harm[:2]).max() < 1e-4 < 0.005 < harm[2:].mean()


@claim(PAGE, "Wipe it later")
def test_wiping_leaves_earlier_blocks_alone(figure):
    harm = heights(figure.panels[0].curves[0])
    assert np.abs(harm[:8]).max() < 1e-4 < abs(harm[8])


@claim(PAGE, "Where the window gives up")
def test_the_window_fails_one_token_beyond_its_reach(figure):
    shares = dict(figure.panels[0].curves[figure.panels[0].lit[0]].points.tolist())
    assert shares[30] > 0.9 > 0.1 > shares[31]


@claim(PAGE, "One set of keys for all heads")
def test_one_set_of_keys_takes_a_thirty_second_of_the_room(figure):
    sketch, bars = figure.panels
    assert bars.values[0] == 32 * bars.values[bars.lit[0]]
    assert [box.text for box in sketch.boxes].count("keys") == 1


def test_todays_models_open_on_the_size_of_a_novels_cache():
    figure = view(PAGE, view="today")
    assert figure.panels[1].values[-1] == pytest.approx(131_072 * 32 * 32 * 128 * 2 * 2 / 1e9)
    assert "69 GB" in figure.notice


@pytest.mark.parametrize("window", [2, 16, 64])
def test_a_window_keeps_its_tokens_and_the_first_and_a_click_moves_its_start(window):
    text = view(PAGE, view="today", window=window, step=1).panels[0]
    first, *kept = np.flatnonzero(text.values == 1)
    assert (first, len(kept), kept[-1]) == (0, window, len(text.tokens) - 1)
    assert text.clicks[0].values[kept[0]] == window
    assert len(text.tokens) == len(text.clicks[0].values) < window + 16


@claim(PAGE, "Where the memory gives up")
def test_the_memory_has_lost_the_fact_by_160_tokens(figure):
    chart = figure.panels[0]
    curve = chart.curves[chart.lit[0]]
    shares = dict(curve.points.tolist())
    assert (curve.name, bundled.card("recall-memory").config["memory"]) == ("Memorizing", 128)
    assert shares[160] < 0.15 < 0.9 < shares[100]


@claim(PAGE, "Keep the first token")
def test_a_sink_lowers_the_windows_loss(figure):
    _, window, with_sink = figure.panels[1].values
    assert with_sink < window - 0.02


@claim(PAGE, "The largest cell")
def test_the_largest_cell_has_feedback_and_two_lstm_gates(figure):
    table = figure.panels[-1]
    largest = max(table.rows, key=lambda row: int(row[3].replace(",", "")))
    assert largest == table.rows[table.lit[0]]
    assert largest[:3] == ["feedback", "LSTM", "dual"]


@pytest.mark.parametrize(
    ("distance", "models"), [(60, "Memorizing, Block-recurrent"), (220, "Block-recurrent")]
)
def test_a_lessons_answer_names_the_models_that_the_page_shows_to_be_sure(distance, models):
    tracks = tracks_of(view(PAGE, view="recall", distance=distance))
    assert ", ".join(track.name for track in tracks if track.is_success) == models
    assert recalled(distance).sentence.text.endswith(f": {models}.")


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
    assert tracks_of(figure)[3].weights[5] == pytest.approx(0.99, abs=0.005)
    assert says(words_of(figure), "not need", "state", "window", "99%")
    assert "cannot reach" not in figure.notice
    assert not re.search("never looks back|took the fact in|copied", words_of(figure))


def test_a_distant_fact_is_credited_to_the_state_because_wiping_it_loses_the_answer():
    figure = view(PAGE, view="recall")
    assert says(
        figure.notice,
        "60",
        "Memorizing",
        "Block-recurrent",
        "sure",
        "box",
        "Sliding window",
        "Transformer-XL",
        "cannot reach",
    )
    assert says(words_of(figure), "needs its state", "wiped", "29%")
    assert says(words_of(figure), "Memorizing", "at a", "5 tokens after")


@pytest.mark.parametrize("seed", sampled(range(24), *range(4)))
def test_what_is_said_of_a_random_recall_trial_agrees_with_its_pictures(seed):
    rng = np.random.default_rng(seed)
    distance = int(6 * 40 ** rng.random())
    story = {"before": rng.integers(61), "distance": distance, "place": rng.choice(PLACES)}
    figure = view(PAGE, view="recall", seed=seed, **story)
    tracks = {track.name: track for track in tracks_of(figure)}
    fact = figure.panels[1].wanted
    assert figure.panels[1].tokens[fact] == story["place"]
    assert figure.panels[1].asking - fact == distance
    knows, _, rest = figure.notice.partition(" sure of ")
    for name, track in tracks.items():
        assert (name in knows) == track.is_success
        assert chance_in(track) >= 0.5 if track.is_success else chance_in(track) <= 0.5
        assert (name in rest) == np.isnan(track.hops[fact])
    assert ("Sliding window" in rest) == (distance > 30)

    recurrent = tracks["Block-recurrent"]
    state = figure.notes[0].text
    if needs := re.search(r"needs its state.* falls to (?:under )?(\d+)%", state):
        assert int(needs[1]) <= 50 < 100 * chance_in(recurrent)
        assert "a state vector gave the fact" in state
    if needless := re.search(r"does not need its state.* still (?:over )?(\d+)%", state):
        assert int(needless[1]) >= 50
        assert recurrent.weights[fact] > 0.5

    relay = re.search(r"top layer of (.+) looks most at .+, (\d+) tokens? after", words_of(figure))
    if relay:
        assert np.nanargmax(tracks[relay[1]].weights) == fact + int(relay[2])
        assert tracks[relay[1]].is_success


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
    for curve, notice in zip(figure.panels[0].curves, notices_of(figure)[1:], strict=True):
        holds = int(re.search(r"up to (\d+)", notice)[1])
        lost = re.search(r"guessing from (\d+)", notice)
        for distance, share in curve.points:
            assert (share > 0.9) == (distance <= holds)
            assert (share < 0.15) == (bool(lost) and distance >= int(lost[1]))


@pytest.mark.parametrize(("length", "window"), [(8, 2), (8, 7), (8, 8), (9, 16), (96, 16)])
def test_the_reach_that_is_said_is_the_reach_that_is_drawn(length, window):
    for step in range(3):
        figure = view(PAGE, length=length, window=window, step=step)
        reached = distances_reached(figure)
        assert [track.result for track in tracks_of(figure)] == [f"{each} back" for each in reached]
        all_alike = len(set(reached)) == 1
        assert ("every kind reaches as far" in figure.notice) == all_alike
        assert all_alike or f" {safe.count(reached[1], 'token')} back" in figure.notice


def test_the_growth_that_is_said_is_that_of_the_counted_scores():
    figure = view(PAGE, view="cost", measure="scores")
    full, window, *_ = (heights(curve) / heights(curve)[0] for curve in figure.panels[1].curves)
    for at, notice in list(enumerate(notices_of(figure)))[1:]:
        assert f"= {full[at]:.0f} times the scores, and the window only {window[at]:.0f} " in notice


def test_xl_counts_the_same_operations_as_the_window():
    counts = view(PAGE, view="cost", measure="scores").tables[1]
    xl, window = ([row[1:] for row in counts if row[0] == KINDS[k]] for k in ("xl", "window"))
    assert xl == window != []


@pytest.mark.parametrize("sentences", [1, 7])
def test_a_share_of_attention_is_named_only_where_those_drawn_sum_to_one(sentences):
    figure = view(PAGE, view="cell", sentences=sentences, head=2)
    *whole, last = (frame.panels[0] for frame in figure.frames)
    for panel, notice in zip(whole, notices_of(figure), strict=False):
        np.testing.assert_allclose(panel.weights.sum(axis=int(panel.into_state)), 1, atol=1e-4)
        assert f"gives {safe.percent(panel.weights.max())} of its attention" in notice
        assert panel.weights[panel.links[0]] == panel.weights.max()
    assert "gives" not in notices_of(figure)[-1]
    filler = 64 - last.weights.shape[1]
    spent = safe.percent(1 - last.weights.sum(axis=1).mean())
    assert f"{filler} filler tokens, on which the state spends {spent}" in notices_of(figure)[-1]


@pytest.mark.parametrize("how", ["wipe", "freeze"])
@pytest.mark.parametrize(("sentence", "block"), [(1, 1), (30, 2), (77, 1)])
def test_each_blocks_sentence_follows_its_extra_loss(how, sentence, block):
    passage = {"sentence": sentence, "sentences": 12}
    figure = view(PAGE, view="tamper", tamper=how, block=block, **passage)
    means = heights(figure.panels[0].curves[0])
    for frame, notice, mean in zip(figure.frames, notices_of(figure), means, strict=True):
        untouched = np.abs(frame.panels[1].values).max() < 1e-4
        assert ("is as it was" in notice) == untouched
        assert ("rises" in notice) == (not untouched and mean > 0)
        assert ("falls" in notice) == (not untouched and mean < 0)
        worst = frame.panels[1].values.max()
        assert (f"loses {safe.percent(1 - np.exp(-worst))} of" in notice) == (worst >= 0.005)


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
        figure = view(PAGE, view="today", text=text, window=rng.integers(2, 6), step=1)
        everything, window, sink = figure.panels[1].values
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


def test_a_model_that_cannot_reach_the_fact_is_not_shown_naming_it():
    tracks = view("long-context", view="recall", distance=220).panels[-1].tracks
    assert [track.name for track in tracks if "box" in track.result] == [KINDS["recurrent"]]
