import numpy as np
import pytest

from explorer import bundled
from explorer.analysis.recall_trials import MODELS, recorded_accuracy, run_trial


def test_the_shortest_story_is_answered_by_all_and_never_reaches_the_state():
    trial = run_trial(6, before=0, place="jar")
    assert " ".join(trial.example.words) == "the key is in the jar . where is the key ?"
    assert [answer.word for answer in trial.answers.values()] == ["jar"] * 4
    assert trial.sure == list(MODELS)
    assert np.isnan(trial.taken_in).all()


def test_each_model_looks_only_where_its_kind_allows():
    trial = run_trial(200)  # The question mark is token 212, the fifth of its block.
    seen = {kind: np.isfinite(answer.looks).sum() for kind, answer in trial.answers.items()}
    assert seen == {"window": 16, "xl": 16 + 5, "memory": 128 + 5, "recurrent": 16}
    assert np.isnan(trial.taken_in).sum() == 5


@pytest.mark.parametrize("kind", MODELS)
def test_a_chance_is_what_the_model_gives_to_the_story_as_plain_text(kind):
    trial = run_trial(40, place="van", seed=3)
    model = bundled.model(MODELS[kind])
    trace = model.trace("".join(f" {word}" for word in trial.example.words))
    guesses = dict(model.predict(trace, k=16)[-1].guesses)
    assert trial.answers[kind].chance == pytest.approx(guesses[" van"], abs=1e-5)


@pytest.mark.parametrize("distance", [30, 31, 36, 37, 147, 148, 170])
def test_a_model_can_reach_the_fact_just_when_changing_the_fact_moves_it(distance):
    trial = run_trial(distance, before=4)
    story = "".join(f" {word}" for word in trial.example.words)
    changed = story.replace("key is in the box", "key is in the van")
    for kind, answer in trial.answers.items():
        model = bundled.model(MODELS[kind])
        one, other = (model.trace(text).residual[-1, -1] for text in (story, changed))
        if not answer.can_reach:
            np.testing.assert_array_equal(one, other)
        elif kind != "memory":  # Its search may pass over a token that it could have found.
            assert not np.array_equal(one, other)


def test_a_wiped_state_knows_nothing_of_a_distant_fact():
    model = bundled.model(MODELS["recurrent"])
    other_story = run_trial(60, place="jar").example.words
    ids = model.frame(model.encode("".join(f" {word}" for word in [*other_story, "van"])))
    never_told = np.exp(-model.read(ids, wipe=4).losses[-1])
    assert run_trial(60, place="van").chance_when_wiped == pytest.approx(never_told, rel=1e-4)


def test_the_recorded_accuracy_is_read_by_distance():
    curve = recorded_accuracy("window")
    assert curve[20] > 0.95 > 0.15 > curve[60]
