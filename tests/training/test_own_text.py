import math
from dataclasses import replace

import numpy as np
import pytest
import torch
from nltk.lm import KneserNeyInterpolated
from nltk.lm.preprocessing import padded_everygram_pipeline

import explorer
from explorer import InputError
from explorer.jobs.requests import Outcome
from explorer.text.reading import read_files
from explorer.training import own_plan
from explorer.training.own_plan import Plan, TextSettings
from explorer.training.own_run import begin, train_round
from explorer.training.own_tokens import hold_out, score_baseline, split_text
from tests.small_decoders import RUSSIAN, corpus_of, decoder_of, text_of

SMALL = TextSettings(width=32, steps=6)


def finish(plan, earlier=None):
    return Outcome.on_the_spot(lambda: train_round(plan, earlier)).result


def test_one_seed_repeats_exactly_and_leaves_torch_as_it_was():
    first = decoder_of(RUSSIAN)
    before = torch.get_rng_state(), torch.get_num_threads()
    again = explorer.train_transformer(corpus_of(RUSSIAN), width=32, steps=6, progress=False)
    assert again.zipped() == first.zipped() != decoder_of(RUSSIAN, seed=1).zipped()
    assert torch.equal(before[0], torch.get_rng_state())
    assert before[1] == torch.get_num_threads()


def test_it_shows_a_progress_bar(capsys):
    explorer.train_transformer(corpus_of(RUSSIAN), 1, 1, 8, "learned", steps=np.int64(2))
    assert "2/2" in capsys.readouterr().err


def test_the_cards_score_is_the_models_on_the_last_tenth():
    model = decoder_of(RUSSIAN)
    training, held_out = hold_out(text_of(RUSSIAN))
    assert len(training) / len(held_out) == pytest.approx(9, abs=0.5)
    assert model.card.scores["bits_per_byte"] == round(model.bits_per_byte(held_out), 4)


def test_the_held_out_tenth_has_no_part_in_training():
    text = text_of(RUSSIAN)
    training, held_out = hold_out(text)
    shuffled = training + " " + " ".join(reversed(held_out.split()))
    plan = Plan.of(corpus_of(RUSSIAN), SMALL)
    runs = [finish(replace(plan, text=each)) for each in (text, shuffled)]
    assert runs[0].snapshots[-1].held_out != runs[1].snapshots[-1].held_out
    assert runs[0].snapshots[-1].training == runs[1].snapshots[-1].training


@pytest.mark.parametrize("order", [2, 3])
def test_the_baselines_are_nltks_kneser_ney(order):
    split = split_text(text_of(RUSSIAN, sentences=12))
    rows = [split.training, range(split.tokenizer.start_id)]
    reference = KneserNeyInterpolated(order, discount=0.75)
    reference.fit(*padded_everygram_pipeline(order, [list(map(str, row)) for row in rows]))
    words = ["<s>"] * (order - 1) + list(map(str, split.held_out))
    ends = range(order - 1, len(words))
    bits = -sum(reference.logscore(words[at], words[at - order + 1 : at]) for at in ends)
    expected = bits / split.bytes_in(split.held_out)
    # The two differ on the first tokens, where NLTK's chances do not sum to 1.
    assert score_baseline(split, order) == pytest.approx(expected, rel=0.02)


def test_a_character_that_only_the_held_out_text_has_is_not_impossible():
    assert math.isfinite(score_baseline(split_text(text_of(RUSSIAN) + " 犬"), order=3))


def test_a_longer_run_goes_on_from_the_first_and_leaves_it_as_it_was():
    plan = Plan.of(corpus_of(RUSSIAN), SMALL)
    first = finish(plan)
    saved = first.model.zipped()
    second = finish(plan, first)
    assert second.snapshots[: len(first.snapshots)] == first.snapshots
    assert [each.step for each in second.snapshots] == list(range(13))
    assert second.snapshots[7].training < first.snapshots[-1].training
    assert second.model.card.training["rounds"] == 2
    assert first.model.zipped() == saved == finish(plan, begin(plan)).model.zipped()
    assert finish(plan, first).model.zipped() == second.model.zipped()


def test_the_run_is_sized_to_the_text_and_to_the_network():
    steps = [TextSettings().steps_for(tokens, vocab=500) for tokens in (50, 20_000, 10**6, 10**7)]
    assert steps[0] < steps[1] < steps[2] == steps[3]
    assert TextSettings().steps_for(10**6, vocab=5000) < steps[2] / 2
    assert TextSettings(layers=4, width=128).steps_for(10**6, vocab=500) < steps[2] / 4


def test_a_text_beyond_the_limit_is_cut_with_a_warning_and_a_note(monkeypatch):
    monkeypatch.setattr(own_plan, "MOST_CHARACTERS", 1000)
    with pytest.warns(UserWarning, match="Only the first 1,000 characters"):
        model = explorer.train_transformer(corpus_of(RUSSIAN), width=8, steps=1, progress=False)
    assert "first 1,000 characters" in model.card.notes[-1]


@pytest.mark.parametrize(
    "options",
    [
        *({"layers": 0}, {"layers": True}, {"heads": 3}, {"width": 12}, {"width": 64.0}),
        *({"positions": "alibi"}, {"positions": None}, {"steps": 0}, {"steps": "9"}, {"seed": -1}),
        *({"corpus": "Some text."}, {"corpus": read_files([("a.txt", b"Too short.")])}),
    ],
    ids=str,
)
def test_bad_arguments_are_refused(options):
    with pytest.raises(InputError):
        explorer.train_transformer(**{"corpus": corpus_of(RUSSIAN), **options})
