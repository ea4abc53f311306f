"""Open models against transformers' own eager attention, on tiny random ones and on distilgpt2."""

from itertools import islice

import numpy as np
import pytest
import torch
import transformers

import explorer
from explorer import InputError
from explorer.attention.dot_product import replay
from explorer.cli import main
from explorer.models.changes import Changes
from explorer.models.hub import files
from explorer.models.hub.adapter import ARCHITECTURES
from explorer.models.sampling import Sampling

TEXT = "the cat sat on the mat"


def eager(folder, model, ids, trace):
    network = type(model.network).from_pretrained(folder, attn_implementation="eager").eval()
    extra = {"decoder_input_ids": torch.tensor([trace.token_ids])} if "cross" in trace.maps else {}
    with torch.no_grad():
        return network(torch.tensor([ids]), output_attentions=True, **extra)


@pytest.mark.parametrize("kind", ARCHITECTURES)
def test_weights_and_logits_equal_eager_attention(kind, hub_folder):
    model = explorer.load_model(f"hf:{hub_folder(kind)}")
    trace = model.trace(TEXT)
    theirs = eager(hub_folder(kind), model, model.frame(model.encode(TEXT)), trace)
    for name, attention in trace.maps.items():
        expected = torch.cat(theirs["attentions" if name == "self" else f"{name}_attentions"])
        np.testing.assert_allclose(attention.weights, expected, atol=1e-5)
        np.testing.assert_allclose(replay(attention, 1, 3).weights, expected[1, 3], atol=1e-5)
        assert expected.std() > 0.03
    ours = model.log_probabilities(trace, slice(None))
    torch.testing.assert_close(ours, theirs.logits[0].log_softmax(-1), atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("kind", ARCHITECTURES)
def test_a_head_switched_off_changes_only_what_comes_after_it(kind, hub_folder):
    model = explorer.load_model(f"hf:{hub_folder(kind)}")
    ids = model.frame(model.encode(TEXT))
    whole, cut = model.trace_ids(ids), model.trace_ids(ids, changes=Changes(frozenset({(1, 0)})))
    np.testing.assert_array_equal(whole.residual[:2], cut.residual[:2])
    assert not np.allclose(whole.residual[2], cut.residual[2])


def test_greedy_generation_equals_transformers(hub_folder):
    model = explorer.load_model(f"hf:{hub_folder('gpt2')}")
    ids = model.encode(TEXT)
    theirs = model.network.generate(torch.tensor([ids]), do_sample=False, max_new_tokens=6)[
        0, len(ids) :
    ]
    ours = islice(model.continuation(ids, Sampling(temperature=0), 0), 6)
    assert [draw.token for draw in ours] == theirs.tolist()
    assert len(set(theirs.tolist())) > 1


def test_real_distilgpt2_equals_eager_attention_and_reads_plainly():
    try:
        model = explorer.load_model("hf:distilbert/distilgpt2")
    except InputError as error:
        pytest.skip(str(error))
    trace = model.trace("The café sat 北")
    theirs = eager(files.find("distilbert/distilgpt2"), model, trace.token_ids, trace)
    np.testing.assert_allclose(trace.maps["self"].weights, torch.cat(theirs.attentions), atol=1e-5)
    assert trace.tokens[:3] == ["The", " café", " sat"]
    assert not set("".join(trace.tokens)) & set("Ġ�")


def test_pickled_weights_and_other_architectures_are_refused(tmp_path):
    transformers.GPT2Config().save_pretrained(tmp_path)
    (tmp_path / "pytorch_model.bin").write_bytes(b"\x80\x04")
    with pytest.raises(InputError, match="safetensors"):
        explorer.load_model(f"hf:{tmp_path}")
    transformers.BloomConfig().save_pretrained(tmp_path)
    with pytest.raises(InputError, match="its type is bloom"):
        explorer.load_model(f"hf:{tmp_path}")


def test_fetch_reports_each_model_and_goes_on_after_a_failure(hub_folder, monkeypatch, capsys):
    def offline(*_args, **_options):
        raise ConnectionError

    monkeypatch.setattr("huggingface_hub.snapshot_download", offline)
    assert main(["fetch", "nobody/nothing", str(hub_folder("gpt2"))]) == 2
    printed = capsys.readouterr()
    assert "is on this machine" in printed.out
    assert "nobody/nothing could not be downloaded" in printed.err
