"""Each sentence and formula of the attention page, against the condition that it states."""

import math
import re
from itertools import pairwise

import numpy as np
import pytest

from explorer import bundled
from explorer.figures.figure import Latex
from explorer.models.hub import files
from explorer.views import spec
from explorer.views.layout import Control
from tests.sampling import sampled
from tests.views.harness import page_after, says, view, words_of

VOCABULARY = "the a little dog cat ran saw to park Lily Zorbo and was happy extraordinarily"
WORDS = VOCABULARY.split()
NUMBER = r"-?\d+\.\d+"

every_model = pytest.mark.parametrize("model", bundled.transformers())


def random_texts(count):
    rng = np.random.default_rng(0)
    return [" ".join(rng.choice(WORDS, rng.integers(1, 7))) + "." for _ in range(count)]


def maps_of(model):
    return (
        ["cross", "encoder", "decoder"] if bundled.transformers()[model] == "translator" else [""]
    )


def formulas_of(figure):
    return [part.source for part in figure.maths if isinstance(part, Latex)]


def result_of(formula):
    return float(formula.rpartition(" = ")[2])


@pytest.mark.parametrize("model", sampled(["tiny-gpt", "distilgpt2"], "tiny-gpt"))
def test_induction_heads_are_labelled_so_though_they_rest_on_the_first_token(model):
    if model not in bundled.transformers() and not files.find(files.offered()[model]):
        pytest.skip(f"{model} has not been downloaded")
    figure = view("attention", tab="finder", sort="induction", model=model)
    bars = figure.panels[1]
    sinks = view("attention", tab="finder", sort="first", model=model).panels[0].values
    best = figure.panels[0].values.argmax()
    assert sinks.flat[best] > bars.values[0] > 0.65
    assert bars.notes[0] == "induction"
    assert f"reached by {bars.notes.count('induction')} of" in figure.notice
    assert result_of(formulas_of(figure)[0]) == bars.values[0]


@every_model
@pytest.mark.parametrize("combine", ["heads", "mean", "rollout"])
def test_the_maths_ends_on_the_largest_weight_drawn_in_the_pinned_row(model, combine):
    rng = np.random.default_rng(1)
    for number, text in enumerate(random_texts(8)):
        settings = {"merge": number % 2, "hide": number // 2 % 2, "layer": int(rng.integers(2))}
        settings |= {"token": int(rng.integers(4)), "map": rng.choice(maps_of(model))}
        figure = view("attention", model=model, combine=combine, text=text, **settings)
        asker, *row = figure.tables[0][1 + int(figure.settings["token"])]
        assert result_of(formulas_of(figure)[-1]) == pytest.approx(np.nanmax(row), abs=6e-4)
        assert re.search(r"the (?:mean )?weight of (\S+) on", words_of(figure))[1] in asker
        is_own = combine == "heads" and not (settings["merge"] or settings["hide"])
        assert ("Click a cell" in words_of(figure)) == is_own
        assert combine == "heads" or "this head" not in figure.notice


def test_under_hide_the_maths_names_the_pinned_token_and_renormalises():
    figure = view("attention", hide=1)
    assert says(figure.notice, "Layer 1, head 2", "·little", "99%", "·Lily")
    assert "the weight of ·little on ·Lily" in words_of(figure)
    *_, own, renormalised = formulas_of(figure)
    given, shown, result = map(float, re.findall(NUMBER, renormalised))
    assert own.startswith("w_{9,4}")
    assert given == pytest.approx(result_of(own), abs=1e-3)
    assert given / shown == pytest.approx(result, abs=1e-3)
    assert shown < 0.95


@pytest.mark.parametrize("layer", [0, 3])
@pytest.mark.parametrize(("combine", "count"), [("mean", 4), ("rollout", 2)])
def test_the_terms_of_a_mean_and_of_a_rollout_give_their_result(combine, count, layer):
    formula = formulas_of(view("attention", combine=combine, layer=layer))[-1]
    *terms, result = map(float, re.findall(NUMBER, formula))
    assert len(terms) == count
    assert np.mean(terms) == pytest.approx(result, abs=1e-3)


@every_model
def test_one_weight_can_be_checked_on_paper_with_small_numbers(model):
    for key, text in enumerate(["Tom saw little Lily. He waved to little", *random_texts(3)]):
        figure = view("attention", tab="cell", model=model, text=text, key=key)
        results = [value for _, value in figure.tables[2][1:]]
        *_, lessened, power, total, weight = map(float, results)
        assert lessened <= 0
        assert 1 <= total <= len(figure.tables[0][0])
        assert power == pytest.approx(math.exp(lessened), abs=2e-3)
        assert weight == pytest.approx(power / total, abs=2e-3)

        worked = formulas_of(figure)[-1].replace(r"\infty", "inf")
        pattern = r"exp\((\S+) / \\sqrt\{32\} ([-+] \S+) ([-+] \S+)\)}{(\S+)} = (\S+)"
        terms = (float(each.replace(" ", "")) for each in re.search(pattern, worked).groups())
        score, mask, less, denominator, result = terms
        on_paper = math.exp(score / math.sqrt(32) + mask + less) / denominator
        assert on_paper == pytest.approx(result, abs=2e-3)


def sentence_pairs():
    texts = random_texts(4)
    return [("I saw a cat.", "I saw a dog."), (texts[0], texts[0]), *pairwise(texts)]


@pytest.mark.parametrize("model", ["tiny-gpt", "tiny-bert"])
def test_two_sentences_speak_of_a_mask_only_where_it_hides_the_difference(model):
    for text, other in sentence_pairs():
        panel = view("attention", tab="two", model=model, text=text, other=other).panels[0]
        one, two = panel.sentences
        width = min(len(one.tokens), len(two.tokens))
        is_masked = np.isnan(one.weights).any()
        for token, notice in enumerate(panel.notices):
            is_shared = text != other and one.tokens[: token + 1] == two.tokens[: token + 1]
            has_changed = is_shared and not np.allclose(
                one.weights[token, :width], two.weights[token, :width], 0, 1e-5, equal_nan=True
            )
            assert ("the mask hides" in notice.text) == (is_shared and is_masked)
            assert ("later words can change it" in notice.text) == has_changed
            assert ("are the same" in notice.text) == (text == other)


@pytest.mark.parametrize("kind", maps_of("translator"))
def test_two_translations_speak_of_a_causal_mask_only_where_there_is_one(kind):
    for text, other in sentence_pairs():
        settings = {"text": text, "other": other, "map": kind, "layer": 0}
        figure = view("attention", tab="two", model="translator", **settings)
        first, second = figure.panels
        shared = (first.lit or second.lit or [len(first.values)])[0]
        width = min(first.values.shape[1], second.values.shape[1])
        before, after = (np.nan_to_num(each.values[:shared, :width]) for each in figure.panels)
        has_changed = np.abs(before - after).max(initial=0) >= 1e-5
        assert ("differ by up to" in figure.notice) == has_changed, settings
        assert ("boxed row" in figure.notice) == bool(shared and (first.lit or second.lit)), (
            settings
        )
        is_masked = np.isnan(first.values).any()
        goes_on = "boxed row" in figure.notice
        assert ("causal" in figure.notice) == (is_masked and goes_on and not has_changed)


def test_an_encoders_second_sentence_follows_both_of_the_two():
    text = "I saw a cat."
    figure = view("attention", tab="two", model="tiny-bert", text=text, other=text, second="Hi.")
    assert figure.notice.startswith("The sentences are the same.")
    above, below = figure.panels[0].sentences
    assert "Hi" in "".join(below.tokens)
    np.testing.assert_array_equal(above.weights, below.weights)


@every_model
def test_weight_is_said_not_to_be_effect_only_when_two_heads_show_it(model):
    for settings in [{}, *({"text": text} for text in random_texts(4))]:
        figure = view("attention", tab="off", model=model, **settings)
        weights, effects = (panel.values for panel in figure.panels[:2])
        named = re.findall(r"ayer (\d), head (\d)", figure.notice)
        heads = [(int(layer), int(head)) for layer, head in named]
        if "Weight is not effect" in figure.notice:
            idle, busy = heads
            assert weights[idle] > weights[busy] + 0.03
            assert effects[busy] > effects[idle] + 0.03
        elif "matters most" in figure.notice:
            assert effects[heads[0]] == effects.max() > 0.03
        else:
            assert says(figure.notice, "None", "matters")
            assert effects.max() < 0.05


def test_the_translator_is_asked_where_its_heads_have_something_to_look_at():
    figure = view("attention", tab="off", model="translator")
    assert figure.panels[0].values.max() > 0.1
    assert says(words_of(figure), "input", "stay on")
    assert "Weight is not effect" not in figure.notice
    assert "Weight is not effect" in view("attention", tab="off").notice


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"model": "tiny-bert", "text": "The dog ran."}, "has no blank"),
        ({"model": "tiny-bert", "text": "The ___ ran to the ___."}, "has 2 blanks"),
        ({"off": "0,16"}, "numbered 0 to 15"),
    ],
)
def test_switching_off_says_what_it_made_of_its_input(settings, said):
    assert said in words_of(view("attention", tab="off", **settings))
    assert said not in words_of(view("attention", tab="off", model=settings.get("model", "")))


@every_model
def test_the_key_that_lies_furthest_is_the_true_winner(model):
    for text in random_texts(4):
        for frame in view("attention", tab="geometry", model=model, text=text).frames:
            (panel,) = frame.panels
            assert np.nanargmax(panel.scores) == np.nanargmax(panel.weights)
            powers = np.exp((panel.scores - np.nanmax(panel.scores)) / math.sqrt(32))
            np.testing.assert_allclose(powers / np.nansum(powers), panel.weights, atol=1e-4)
            is_alone = np.isfinite(powers).sum() == 1
            assert ("only one key" if is_alone else "so it gets") in frame.notice.text


def test_the_time_lapse_owns_up_to_its_training_and_works_out_the_open_snapshot():
    assert any(each["repeats"] for each in bundled.card("tiny-gpt").training["phases"])
    for step in (0, 6):
        figure = view("attention", tab="timelapse", step=step, layer=1, head=2)
        assert says(words_of(figure), "repeated tokens", "training")
        drawn = [float(grid.values[1, 2]) for grid in figure.panels[1:]]
        assert list(map(result_of, formulas_of(figure))) == pytest.approx(drawn, abs=0.005)


def test_combining_heads_or_changing_tab_keeps_the_pinned_token():
    controls = [part for part in page_after("attention").layout.parts if isinstance(part, Control)]
    (combine,) = (each for each in controls if each.param.name == "combine")
    assert "token" not in combine.resets
    assert not spec.load("attention").tab_resets
    assert view("attention", combine="mean", head=3).settings["head"] == "3"
