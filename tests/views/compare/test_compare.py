import re
from dataclasses import replace

import numpy as np
import pytest

from explorer import bundled
from explorer.embeddings import comparison
from explorer.embeddings.evaluation import BandScore
from explorer.embeddings.settings import choose_settings
from explorer.jobs import tasks
from explorer.jobs.requests import Outcome
from explorer.text.reading import read_files
from explorer.text.vocabulary import encode
from explorer.views import spec
from explorer.views.common.word_training import encoded, settings_for
from explorer.views.compare import run_limit
from explorer.views.compare.rare_words import verdict
from explorer.views.headless import ImpatientPage
from explorer.views.layout import NotReady, Refusal
from tests.views.harness import claim, view, words_of

BASELINE = r"two seeds of CBOW share (\d+) of (\d+), and two of skip-gram (\d+)\."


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


@claim("compare", "Among all the words")
def test_few_words_share_almost_no_neighbours(figure):
    found = re.search(r"For ([\d,]+) of these ([\d,]+) words", figure.notice).groups()
    few, every = (int(number.replace(",", "")) for number in found)
    assert few < every / 10


@claim("compare", "A word that they read differently")
def test_lead_agrees_less_than_its_neighbours(figure):
    assert "lead agrees least" in figure.notice


@claim("compare", "Is the textbook right?")
def test_the_intervals_overlap_at_every_frequency(figure):
    rows = figure.tables[0][1:]
    for cbow, skipgram in zip(rows[:5], rows[5:], strict=True):
        assert cbow[1] == skipgram[1]
        assert max(cbow[3], skipgram[3]) < min(cbow[4], skipgram[4])


@claim("compare", "Only the seed differs")
def test_a_new_seed_changes_many_neighbours(figure):
    assert float(re.search(r"the runs share (\S+) of 10", figure.notice)[1]) < 7.5
    assert [side.name for side in figure.panels[0].sides] == ["A: seed 0", "B: seed 7"]


def test_the_chosen_word_is_a_dot_at_its_own_count_and_overlap(skipgram):
    dot = view("compare", view="frequency", word="october").panels[0].curves[-1]
    count = skipgram.counts[skipgram.row("october")]
    assert dot.name == "october"
    assert dot.points.tolist() == [[count, shared(view("compare", word="october"))]]


def test_an_unknown_word_gets_near_spellings():
    with pytest.raises(Refusal, match="elefant is not among the 30,000 words") as refusal:
        view("compare", word="elefant")
    assert {"word": "elephant"} in [button.changes for button in refusal.value.message.buttons]


def baseline(figure):
    cbow, length, skipgram = map(int, re.search(BASELINE, figure.notice).groups())
    return {"cbow": cbow, "skipgram": skipgram}, length


@pytest.mark.parametrize("k", [3, 10, 25])
def test_the_bundled_baseline_follows_k(k, skipgram):
    for word in ["lead", "october", *np.random.default_rng(k).choice(skipgram.words, 8)]:
        figure = view("compare", word=word, k=k)
        said, length = baseline(figure)
        assert length == k
        for name, first in zip(["cbow", "skipgram"], lists_of(figure), strict=True):
            second = bundled.second_seeds()[name][skipgram.row(word), :length]
            assert said[name] == len(set(first[:length]) & {skipgram.words[row] for row in second})
        amount = {0: "none of the", k: "all"}.get(shared(figure), f"{shared(figure)} of the")
        assert figure.notice.startswith(f"The models share {amount} {k} ")


@pytest.mark.parametrize("k", [3, 25])
def test_the_baseline_of_a_trained_text_is_measured_at_any_k(k):
    corpus = bundled.sample("topics")
    figure = view("compare", source="topics", space="own", word="water", k=k)
    said, length = baseline(figure)
    settings = replace(settings_for(corpus, "cbow"), seed=1)
    again = Outcome.on_the_spot(lambda: tasks.train(encoded(corpus), settings)).result.vectors
    assert length == k
    assert said["cbow"] == len(set(lists_of(figure)[0]) & set(dict(again.neighbours("water", k))))


def test_a_vocabulary_of_five_words_is_not_said_to_have_ten_neighbours():
    corpus = read_files([("a.txt", b"Red hens lay brown eggs. " * 20)])
    for tab in ["neighbours", "frequency", "disagree", "retrain"]:
        figure = view("compare", corpus, view=tab, space="own")
        assert "of 4" in figure.notice
        assert not re.search(r"of 10\b|rarest", f"{figure.notice} {figure.tables}")


def test_the_disagreements_say_which_words_are_left_out():
    figure = view("compare", view="disagree", among=500)
    kept = int(re.search(r"of these (\d+) words", figure.notice)[1])
    assert kept < 500
    assert f"left out: {500 - kept} of the commonest 500" in words_of(figure)


@pytest.mark.parametrize(("accuracy", "gap"), [(0.58, "intervals overlap"), (0.7, "a clear gap")])
def test_a_gap_is_called_clear_only_when_the_intervals_are_apart(accuracy, gap):
    cbow = BandScore(1, 2, 100, accuracy=0.5, low=0.45, high=0.55)
    skipgram = replace(cbow, accuracy=accuracy, low=accuracy - 0.05, high=accuracy + 0.05)
    assert verdict(cbow, skipgram).endswith(gap)
    assert verdict(skipgram, cbow).endswith(gap)


def retrained(**address):
    return view("compare", view="retrain", source="topics", **address)


def test_a_change_is_credited_with_an_effect_only_if_it_beats_a_new_seed():
    assert "they are one run" in retrained(b_window=1).notice
    assert "both figures measure chance" in retrained(b_window=1, b_seed=7).notice
    conclusions = {"more than chance": 1, "about as much": 0, "less than a new seed": -1}
    changes = [{}, {"b_window": 1, "b_epochs": 59}, {"b_window": 1, "b_epochs": 59, "b_seed": 3}]
    seen = set()
    for change in changes:
        notice = retrained(**change).notice
        with_b, with_seed = map(float, re.findall(r"share (\d+\.\d)", notice))
        gap = round(with_seed - with_b, 1)
        (said,) = (sign for words, sign in conclusions.items() if words in notice)
        assert said == (np.sign(gap) if abs(gap) >= 0.5 else 0)
        seen.add(said)
    assert len(seen) > 1


def test_the_loss_of_negative_sampling_is_shown_only_for_a_run_that_uses_it():
    quick = {"a_epochs": 2, "b_epochs": 2, "a_objective": "hierarchical"}
    assert "negative sampling, in B:" in words_of(retrained(**quick))
    assert "drawn at random" not in words_of(retrained(**quick, b_objective="hierarchical"))


def refusal_of(**address):
    """None if the runs are accepted. Nothing is trained."""
    with pytest.raises((Refusal, NotReady)) as stop:
        spec.load("compare").run(ImpatientPage({"view": "retrain", **address}))
    return stop.value.message if isinstance(stop.value, Refusal) else None


@pytest.mark.parametrize(
    ("address", "offered"),
    [
        (
            {"b_model": "skipgram", "b_window": "15", "b_dim": "300", "b_epochs": "60"},
            ["b_model", "b_epochs", "b_window", "b_dim"],
        ),
        ({"a_objective": "softmax", "a_epochs": "60"}, ["a_objective", "a_epochs"]),
    ],
)
def test_a_run_that_is_too_large_is_named_and_offered_only_changes_that_suffice(address, offered):
    message = refusal_of(**address)
    assert message.sentence.text.startswith(f"Run {offered[0][0].upper()} is ")
    assert "60 epochs" in message.sentence.text
    assert [name for button in message.buttons for name in button.changes] == offered
    for button in message.buttons:
        assert refusal_of(**address | button.changes) is None


def test_a_run_that_no_single_change_can_mend_is_told_so(monkeypatch):
    monkeypatch.setattr(run_limit, "MOST_PRODUCTS", 100)
    with pytest.raises(Refusal, match="No single change") as refusal:
        run_limit.check_size(encode([["a", "b"]]), choose_settings(2, "cbow"), letter="a")
    assert not refusal.value.message.buttons
