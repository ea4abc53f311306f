"""An open model is run as its makers say, or else it is refused."""

import json
import shutil

import numpy as np
import pytest
import torch
import transformers
from safetensors.torch import load_file, save_file

import explorer
from explorer import InputError
from explorer.models.hub import files
from tests.models.test_hub import TEXT, open_folder, open_real


@pytest.fixture
def changed(hub_folder, tmp_path):
    def change(kind, tensor=None, **settings):
        folder = shutil.copytree(hub_folder(kind), tmp_path / kind)
        config = folder / files.CONFIG
        config.write_text(json.dumps(json.loads(config.read_text()) | settings))
        if tensor:
            weights = load_file(folder / files.WEIGHTS) | {tensor: torch.ones(2)}
            save_file(weights, folder / files.WEIGHTS, metadata={"format": "pt"})
        return folder

    return change


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("gemma", {"use_bidirectional_attention": True}),
        ("gemma3_text", {"use_bidirectional_attention": True}),
        ("llama", {"is_causal": False}),
    ],
)
@torch.no_grad()
def test_a_decoder_that_looks_both_ways_is_an_encoder_without_guesses(kind, settings, changed):
    folder = changed(kind, **settings)
    model = open_folder(folder)
    assert (model.family, model.can("predictions")) == ("encoder", False)
    ids = torch.tensor([model.trace(TEXT).token_ids])
    theirs = transformers.AutoModel.from_pretrained(folder)(ids).last_hidden_state
    torch.testing.assert_close(model.network(ids).last_hidden_state, theirs, atol=1e-4, rtol=1e-4)


def test_a_head_that_would_be_the_token_table_is_not_taken_for_a_trained_one(hub_folder):
    assert open_folder(hub_folder("qwen3", tie_word_embeddings=True)).can("predictions")
    headless = hub_folder("qwen3", head=False, tie_word_embeddings=True)
    assert not open_folder(headless).can("predictions")


@pytest.mark.parametrize(
    ("kind", "change", "reason"),
    [
        ("bert", {"position_embedding_type": "relative_key"}, "relative_key"),
        ("roberta", {"position_embedding_type": "alibi"}, "alibi"),
        ("qwen2", {"auto_map": {"AutoModel": "modeling.Changed"}}, "never run"),
        ("bert", {"num_hidden_layers": 1}, "no place for 16 "),
        ("mpnet", {"num_hidden_layers": 1}, "no place for 16 "),
        ("t5", {"num_decoder_layers": 1, "num_layers": 1}, "no place for"),
        ("llama", {"tensor": "model.layers.0.self_attn.q_proj.bias"}, "no place for 1 "),
    ],
)
def test_a_setting_or_a_tensor_that_would_be_ignored_is_refused(kind, change, reason, changed):
    folder = changed(kind, **change)
    with pytest.raises(InputError, match=reason):
        open_folder(folder)
    if kind != "t5":
        with pytest.raises(InputError, match=reason):
            explorer.embed_sentences([TEXT], f"hf:{folder}")


def test_an_unused_part_of_the_head_stops_the_guesses_and_an_old_mask_does_not(changed):
    assert "lm_head.bias" in open_folder(changed("llama", "lm_head.bias")).lacks["predictions"]
    assert open_folder(changed("gpt2", "transformer.h.0.attn.masked_bias")).can("predictions")


TASKS = {"translation_en_to_fr": {"prefix": "red big "}, "summarization": {"prefix": "park "}}


def test_a_trace_reads_only_the_text_and_translate_adds_a_task_that_can_be_removed(changed):
    model = open_folder(changed("t5", task_specific_params=TASKS))
    assert model.trace("the cat").maps["cross"].key_tokens == ["the", "cat", "[SEP]"]
    read = []
    trace = model.trace
    model.trace = lambda text: read.append(text) or trace(text)
    model.translate("the cat")
    model.translate("the cat", task="")
    model.translate("the cat", task="saw")
    model.translate("park the cat")
    assert read == ["red big the cat", "the cat", "saw the cat", "park the cat"]


def test_a_later_t5_is_told_nothing(hub_folder):
    folder = hub_folder("t5", feed_forward_proj="gated-gelu")
    config = json.loads((folder / files.CONFIG).read_text()) | {"task_specific_params": TASKS}
    (folder / files.CONFIG).write_text(json.dumps(config))
    assert open_folder(folder).task == ""


def test_a_page_has_the_task_in_a_box_and_leaves_the_text_as_typed(changed, monkeypatch):
    monkeypatch.setenv(files.MORE_MODELS, str(changed("t5", task_specific_params=TASKS)))

    def numbers(text, task=""):
        figure = explorer.figure(f"/attention?model=t5&map=encoder&text={text}{task}")
        return str(figure.tables)

    assert numbers("the+cat") == numbers("red+big+the+cat", "&task=")
    assert numbers("the+cat") != numbers("the+cat", "&task=")


@pytest.mark.thorough
def test_real_t5_translates_and_real_flan_t5_answers():
    t5, flan = open_real("t5-small"), open_real("google/flan-t5-small")
    assert "chat" in t5.translate("I have a black cat.")
    assert "Katze" in t5.translate("translate English to German: I have a black cat.")
    question = "Is this review positive or negative? I loved the film."
    assert flan.translate(question).lower() == "positive"
    assert "".join(flan.trace(question).maps["cross"].key_tokens[:-1]).strip() == question


@pytest.mark.thorough
@pytest.mark.parametrize("name", files.DEFAULTS)
def test_every_offered_model_opens_whole_at_its_pinned_revision(name):
    model = open_real(name)
    folder = files.find(name)
    commit, megabytes = files.PINNED[name]
    assert (folder.name, model.lacks) == (commit, {})
    size = sum(path.stat().st_size for path in folder.iterdir())
    np.testing.assert_allclose(size / 1e6, megabytes, atol=1)
