"""What the shipped models promise, and the format that they are stored in."""

import json
import shutil

import numpy as np
import pytest
from safetensors.numpy import load_file

import explorer
from explorer import InputError, bundled, locations
from explorer.attention import head_scores
from explorer.cards import Card, bundled_names, find_folder
from explorer.embeddings.store import load_embedding
from explorer.training.decoder_scores import induction_scores
from explorer.training.recipes import RECIPES
from explorer.training.timelapse import PROBES


@pytest.mark.parametrize("name", ["cbow", "skipgram"])
def test_the_word_vectors_reach_their_targets(name, skipgram):
    scores, embedding = Card.load(find_folder(name)).scores, load_embedding(name)
    assert scores["analogy_accuracy"] >= 0.57
    assert scores["wordsim_spearman"] >= 0.66
    vectors = embedding.vectors
    assert (len(vectors), vectors.words) == (30_000, skipgram.words)
    assert "queen" in dict(vectors.analogy("man", "king", "woman", 2))
    stored = [vectors.words[row] for row in embedding.neighbours[vectors.row("river")]]
    assert stored == list(dict(vectors.neighbours("river")))


@pytest.mark.parametrize("method", ["umap", "tsne", "umap-common", "tsne-common"])
@pytest.mark.parametrize("name", ["cbow", "skipgram"])
def test_the_ready_made_maps_belong_to_these_vectors(name, method):
    embedding = load_embedding(name)
    layout = embedding.layouts[method]
    to_nearest = np.linalg.norm(layout - layout[embedding.neighbours[:, 0]], axis=1)
    to_stranger = np.linalg.norm(layout - layout[::-1], axis=1)
    assert np.median(to_nearest) < 0.05 * np.median(to_stranger)


def test_tiny_gpt_has_the_heads_that_its_card_names(gpt):
    weights = gpt.trace(bundled.sample("topics").documents[1], start=0).maps["self"].weights
    previous = bundled.known_head("tiny-gpt", "previous_token")
    assert head_scores.previous_token(weights)[previous] >= 0.5
    assert induction_scores(gpt)[bundled.known_head("tiny-gpt", "induction")] >= 0.3
    assert any("repeated" in note for note in bundled.card("tiny-gpt").notes)


def test_the_time_lapse_starts_without_those_heads_and_ends_at_the_shipped_model(gpt):
    lapse = load_file(find_folder("tiny-gpt") / "timelapse.safetensors")
    assert len(lapse["steps"]) >= 12
    assert lapse["induction"][0].max() < 0.05 < 0.3 < lapse["induction"][-1].max()
    shipped = gpt.trace(PROBES[1]).maps["self"].weights
    np.testing.assert_allclose(lapse["probe_1"][-1], shipped, atol=1e-3)


def test_the_other_models_reach_their_targets():
    scores = {name: Card.load(find_folder(name)).scores for name in bundled_names()}
    assert scores["tiny-bert"]["masked_accuracy"] >= 0.35
    assert (scores["translator"]["bleu"] >= 30, scores["bahdanau"]["bleu"] >= 25) == (True, True)
    assert scores["feedforward"]["perplexity"] < scores["ngram"]["unpruned_perplexity"]


def test_the_samples_are_as_described():
    assert len(bundled.sample("topics").documents) == 12
    assert 190_000 < bundled.sample("stories").size < 210_000


def test_every_model_is_credited_and_together_they_fit_the_budget():
    assert bundled_names() == sorted(RECIPES)
    for name in bundled_names():
        files = Card.load(find_folder(name)).data
        assert files or name.startswith(("recall", "long", "toy"))  # Those read no data.
        assert all(file.credit and len(file.sha256) == 64 for file in files)
    assert sum(path.stat().st_size for path in locations.PRETRAINED.glob("*/*")) < 80e6


@pytest.fixture(
    params=[
        ("cbow", explorer.load_vectors),
        ("tiny-gpt", explorer.load_model),
        ("feedforward", explorer.load_model),
    ]
)
def copy(request, tmp_path):
    name, load = request.param
    return shutil.copytree(find_folder(name), tmp_path / "copy"), load


def test_a_folder_from_a_later_release_asks_for_an_upgrade(copy):
    folder, load = copy
    card = json.loads((folder / "card.json").read_bytes())
    (folder / "card.json").write_text(json.dumps(card | {"format_version": 99}))
    with pytest.raises(InputError, match="Upgrade"):
        load(folder)


@pytest.mark.parametrize("file", ["card.json", "weights.safetensors"])
def test_a_truncated_file_is_reported(copy, file):
    folder, load = copy
    (folder / file).write_bytes((folder / file).read_bytes()[:300])
    with pytest.raises(InputError, match="Copy the folder again"):
        load(folder)


def test_the_wrong_kind_of_model_points_to_the_right_loader():
    with pytest.raises(InputError, match="load_vectors"):
        explorer.load_model("cbow")
    with pytest.raises(InputError, match="load_model"):
        explorer.load_vectors("tiny-gpt")


@pytest.mark.parametrize("load", [explorer.load_model, explorer.load_vectors])
def test_an_unknown_name_is_answered_with_just_those_that_the_loader_opens(load):
    with pytest.raises(InputError) as refusal:
        load("distilgpt2")
    offered = set(str(refusal.value).replace(",", " ").split()) & set(bundled_names())
    vectors = {"cbow", "skipgram", "fasttext"}
    models = {name for name in bundled_names() if not name.endswith("-study")} - vectors
    assert offered == (models if load is explorer.load_model else vectors)
    assert ("hf:distilgpt2" in str(refusal.value)) == (load is explorer.load_model)
