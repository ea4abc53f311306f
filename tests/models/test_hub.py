"""Open models against transformers' own work, on tiny random ones and on a few real ones."""

import json
import shutil
from itertools import islice

import numpy as np
import pytest
import torch
import transformers
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer, processors

import explorer
from explorer import InputError
from explorer.attention.dot_product import replay
from explorer.models.changes import Changes
from explorer.models.hub import files
from explorer.models.hub.architectures import ARCHITECTURES
from explorer.models.sampling import Sampling
from tests.tiny_models import WORDS, save_tiny_model

TEXT = "the cat sat on the mat"
OTHER = "a dog ran"
GREEDY = Sampling(temperature=0)


def kinds_of(family):
    return [kind for kind, each in ARCHITECTURES.items() if each.family == family]


def open_folder(folder):
    return explorer.load_model(f"hf:{folder}")


def open_real(name):
    try:
        return explorer.load_model(f"hf:{name}")
    except InputError as error:
        if "could not be downloaded" not in str(error):
            raise
        pytest.skip(str(error))


def eager(folder, model):
    return type(model.network).from_pretrained(folder, attn_implementation="eager").eval()


def own_encoding(folder, *texts):
    return Tokenizer.from_file(str(folder / "tokenizer.json")).encode(*texts)


@pytest.fixture
def copy_of(hub_folder, tmp_path):
    return lambda kind: shutil.copytree(hub_folder(kind), tmp_path / kind)


@pytest.mark.parametrize("kind", ARCHITECTURES)
@torch.no_grad()
def test_weights_and_logits_equal_eager_attention(kind, hub_folder):
    folder = hub_folder(kind)
    model = open_folder(folder)
    trace = model.trace(TEXT)
    ids = own_encoding(folder, TEXT).ids
    extra = {"decoder_input_ids": torch.tensor([trace.token_ids])} if "cross" in trace.maps else {}
    theirs = eager(folder, model)(torch.tensor([ids]), output_attentions=True, **extra)
    for name, attention in trace.maps.items():
        expected = torch.cat(theirs["attentions" if name == "self" else f"{name}_attentions"])
        np.testing.assert_allclose(attention.weights, expected, atol=1e-5)
        np.testing.assert_allclose(replay(attention, 1, 3).weights, expected[1, 3], atol=1e-5)
        assert expected.std() > 0.03
    ours = model.logits(trace.residual[-1])
    np.testing.assert_allclose(ours, theirs.logits[0], atol=1e-4, rtol=1e-4)
    assert len(trace.residual) == 3


@pytest.mark.parametrize("kind", ARCHITECTURES)
def test_a_head_switched_off_changes_only_what_comes_after_it(kind, hub_folder):
    model = open_folder(hub_folder(kind))
    ids = model.frame(model.encode(TEXT))
    whole, cut = model.trace_ids(ids), model.trace_ids(ids, changes=Changes(frozenset({(1, 0)})))
    np.testing.assert_array_equal(whole.residual[:2], cut.residual[:2])
    assert not np.allclose(whole.residual[2], cut.residual[2])


@pytest.mark.parametrize("kind", kinds_of("encoder"))
@torch.no_grad()
def test_a_pair_of_texts_is_framed_and_typed_as_by_the_tokenizer(kind, hub_folder):
    folder = hub_folder(kind)
    model = open_folder(folder)
    trace = model.trace("the ___ sat", second=OTHER)
    encoding = own_encoding(folder, "the [MASK] sat", OTHER)
    assert trace.token_ids == encoding.ids
    types = {} if kind == "distilbert" else {"token_type_ids": torch.tensor([encoding.type_ids])}
    theirs = eager(folder, model)(torch.tensor([encoding.ids]), output_attentions=True, **types)
    np.testing.assert_allclose(trace.maps["self"].weights, torch.cat(theirs.attentions), atol=1e-5)


def test_roberta_fills_its_table_of_positions_and_no_more(hub_folder):
    model = open_folder(hub_folder("roberta"))  # 65 rows, of which the first is for padding.
    assert len(model.learned_positions()) == 64
    assert len(model.trace("cat " * 99, start=0).tokens) == 64
    assert len(model.trace("cat " * 99, start=0, second=OTHER).tokens) == 64


def test_a_text_is_no_longer_than_a_sliding_window_so_one_mask_serves_every_layer(hub_folder):
    trace = open_folder(hub_folder("gemma3_text")).trace("cat " * 99, start=0)
    attention = trace.maps["self"]
    assert len(trace.tokens) == 64
    assert ((attention.weights > 0) == np.isfinite(attention.mask)).all()


@pytest.mark.parametrize("kind", kinds_of("decoder"))
def test_greedy_generation_equals_transformers(kind, hub_folder):
    folder = hub_folder(kind, eos_token_id=None)
    model = open_folder(folder)
    ids = torch.tensor([own_encoding(folder, TEXT).ids])
    theirs = eager(folder, model).generate(
        ids, do_sample=False, max_new_tokens=6, output_logits=True, return_dict_in_generate=True
    )
    ours = list(islice(model.continuation(model.encode(TEXT), GREEDY, 0), 6))
    assert [draw.token for draw in ours] == theirs.sequences[0, ids.shape[1] :].tolist()
    np.testing.assert_allclose(ours[-1].logits, theirs.logits[-1][0], atol=1e-4, rtol=1e-4)


def test_any_of_a_list_of_end_tokens_ends_the_text(hub_folder, tmp_path):
    endless = open_folder(hub_folder("llama", eos_token_id=None))
    draws = islice(endless.continuation(endless.encode(TEXT), Sampling(2.0), 0), 8)
    written = [draw.token for draw in draws]
    unused = next(token for token in range(len(WORDS)) if token not in written)
    last_new = max(map(written.index, written))
    model = open_folder(
        save_tiny_model("llama", tmp_path, eos_token_id=[unused, written[last_new]])
    )
    draws = islice(model.continuation(model.encode(TEXT), Sampling(2.0), 0), 8)
    assert [draw.token for draw in draws] == written[:last_new] != []
    assert isinstance(model.generate(""), str)


def test_a_token_that_closes_a_text_is_left_off_one_that_is_to_go_on(hub_folder, copy_of):
    folder = copy_of("llama")
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    marks = [("[CLS]", 2), ("[SEP]", 3)]
    tokenizer.post_processor = processors.TemplateProcessing("[CLS] $A [SEP]", None, marks)
    tokenizer.save(str(folder / "tokenizer.json"))
    model = open_folder(folder)
    assert model.trace("the cat").tokens == ["[CLS]", "the", "cat", "[SEP]"]
    assert model.generate(TEXT, 9) == open_folder(hub_folder("llama")).generate(TEXT, 9) != ""


@pytest.mark.parametrize("kind", kinds_of("translator"))
def test_greedy_translation_equals_transformers(kind, hub_folder):
    model = open_folder(hub_folder(kind))
    ids = model.frame(model.encode(TEXT))
    ours = model.decode(ids)
    theirs = eager(hub_folder(kind), model).generate(
        torch.tensor([ids]), do_sample=False, max_length=len(ours), bad_words_ids=[[0]]
    )
    assert ours == theirs[0].tolist()
    assert len(ours) > 3


def test_marian_reads_and_labels_with_its_sentencepiece_files(copy_of):
    import sentencepiece

    folder = copy_of("marian")
    (folder / "tokenizer.json").unlink()
    for side in ("source", "target"):
        with (folder / f"{side}.spm").open("wb") as file:
            sentencepiece.SentencePieceTrainer.train(
                sentence_iterator=iter([" ".join(WORDS[5:])]),
                model_writer=file,
                model_type="word",
                vocab_size=20,
                minloglevel=2,
            )
    pieces = ["<pad>", "<unk>", "</s>", "▁x", "▁y", *(f"▁{word}" for word in WORDS[5:])]
    (folder / "vocab.json").write_text(json.dumps({piece: n for n, piece in enumerate(pieces)}))
    model = open_folder(folder)
    assert model.trace("the red dog").maps["cross"].key_tokens == [" the", " red", " dog", "</s>"]
    assert set(model.translate("the red dog").split()) <= {"x", "y", *WORDS[5:]}


@pytest.mark.parametrize("kind", [*kinds_of("encoder"), *kinds_of("decoder")])
def test_a_missing_head_gives_true_attention_and_no_guesses(kind, hub_folder):
    model = open_folder(hub_folder(kind, head=False))
    trace = model.trace(TEXT)
    whole = open_folder(hub_folder(kind))
    np.testing.assert_array_equal(
        trace.maps["self"].weights, whole.trace(TEXT).maps["self"].weights
    )
    assert whole.can("predictions")
    assert model.can("internals")
    for guess in (lambda: model.predict(trace), lambda: model.generate(TEXT)):
        with pytest.raises(InputError, match="no prediction head"):
            guess()


@pytest.mark.parametrize("kind", ["gpt2", "bart"])
def test_a_classifier_does_not_guess_with_the_token_table_that_its_head_once_shared(kind, copy_of):
    folder = copy_of(kind)
    transformers.AutoModelForSequenceClassification.from_pretrained(folder).save_pretrained(folder)
    model = open_folder(folder)
    with pytest.raises(InputError, match="trained to label texts"):
        model.predict(model.trace(TEXT))


@pytest.mark.parametrize("kind", ["gpt2", "bert", "t5", "mpnet"])
def test_a_missing_layer_is_refused_and_not_made_up(kind, copy_of):
    folder = copy_of(kind)
    weights = load_file(folder / files.WEIGHTS)
    del weights[next(name for name in weights if ".1." in name and "decoder" not in name)]
    save_file(weights, folder / files.WEIGHTS, metadata={"format": "pt"})
    with pytest.raises(InputError, match="lack 1 of its tensors"):
        open_folder(folder)


@pytest.mark.parametrize(
    ("kind", "family"), [("mpnet", "encoder"), ("bloom", "decoder"), ("mbart", "encoder")]
)
@torch.no_grad()
def test_another_architecture_gives_its_weights_and_withholds_the_rest(kind, family, hub_folder):
    folder = hub_folder(kind)
    model = open_folder(folder)
    trace = model.trace(TEXT)
    network = transformers.AutoModel.from_pretrained(folder, attn_implementation="eager")
    theirs = network(torch.tensor([own_encoding(folder, TEXT).ids]), output_attentions=True)
    expected = torch.cat(theirs["encoder_attentions" if kind == "mbart" else "attentions"])
    np.testing.assert_allclose(trace.maps["self"].weights, expected, atol=1e-6)
    assert model.family == family
    assert ((expected > 0).numpy() == np.isfinite(trace.maps["self"].mask)).all()
    for more in (
        lambda: model.predict(trace),
        lambda: model.generate(TEXT),
        lambda: model.chat(TEXT),
        lambda: model.trace_ids(trace.token_ids, changes=Changes(frozenset({(0, 0)}))),
        lambda: replay(trace.maps["self"], 0, 0),
    ):
        with pytest.raises(InputError, match="only attention weights"):
            more()


def test_a_token_that_the_network_has_no_row_for_is_refused_and_the_rest_work(hub_folder):
    model = open_folder(hub_folder("bart", vocab_size=len(WORDS) - 1))
    assert model.trace(TEXT).maps["cross"].key_tokens[1:3] == ["the", "cat"]
    with pytest.raises(InputError, match=f"no vector for its token '{WORDS[-1]}'"):
        model.trace(f"the {WORDS[-1]}")


def test_pickled_weights_are_refused(copy_of):
    folder = copy_of("gpt2")
    (folder / files.WEIGHTS).rename(folder / "pytorch_model.bin")
    with pytest.raises(InputError, match="safetensors"):
        open_folder(folder)
    (folder / files.INDEX).write_text(json.dumps({"weight_map": {"a": "pytorch_model.bin"}}))
    with pytest.raises(InputError, match="safetensors"):
        open_folder(folder)


@pytest.mark.parametrize("name", [files.CONFIG, files.WEIGHTS, "tokenizer.json"])
def test_a_damaged_or_absent_file_is_refused(name, copy_of):
    file = copy_of("gpt2") / name
    file.write_bytes(file.read_bytes()[:99])
    with pytest.raises(InputError, match="cannot be opened"):
        open_folder(file.parent)
    file.unlink()
    with pytest.raises(InputError, match=f"no {name}"):
        open_folder(file.parent)


@pytest.mark.thorough
@torch.no_grad()
def test_real_distilgpt2_equals_eager_attention_and_reads_plainly():
    model = open_real("distilbert/distilgpt2")
    trace = model.trace("The café sat 北")
    network = eager(files.find("distilbert/distilgpt2"), model)
    theirs = network(torch.tensor([trace.token_ids]), output_attentions=True)
    np.testing.assert_allclose(trace.maps["self"].weights, torch.cat(theirs.attentions), atol=1e-5)
    assert trace.tokens[:3] == ["The", " café", " sat"]
    assert not set("".join(trace.tokens)) & set("Ġ�")


@pytest.mark.thorough
def test_real_minilm_shows_attention_and_no_guesses():
    model = open_real("sentence-transformers/all-MiniLM-L6-v2")
    trace = model.trace("The ___ sat.")
    assert trace.tokens == ["[CLS]", " the", "[MASK]", " sat", ".", "[SEP]"]
    with pytest.raises(InputError, match="no prediction head"):
        model.predict(trace)
