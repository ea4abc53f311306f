import json
import shutil

import numpy as np
import pandas as pd
import pytest
import torch
from safetensors.torch import load_file, save_file

import explorer
from explorer import InputError, bundled
from explorer.analysis.sentence_embedding import pool_tokens, pool_words
from explorer.embeddings.averaging import make_averager
from explorer.embeddings.vectors import Vectors
from explorer.models.hub import files
from explorer.models.hub.sentence_encoder import ENCODERS, load_encoder, mean_pool
from explorer.steps import finish
from tests.sampling import sampled

ENGLISH, MULTILINGUAL = ENCODERS
SENTENCES = [
    "The cat sat.",
    "Why does the dough rise, when the yeast feeds on the sugar in a warm kitchen?",
    "Où est la gare ? 北京 🙂",
    "mat",
    "",
]


def test_a_worked_example():
    vectors = Vectors(["the", "cat"], np.eye(2, dtype=np.float32), np.array([999, 1]))
    weights = np.array([0.001 / 1.0, 0.001 / 0.002])
    common = weights * [999, 1] / (weights @ [999, 1])
    total = weights @ (np.eye(2) - common)
    (row,) = explorer.embed_sentences(["The unknown CAT!"], vectors)
    assert row == pytest.approx(total / np.linalg.norm(total), abs=1e-6)


def test_rows_have_length_one_and_depend_neither_on_word_order_nor_on_their_company(skipgram):
    rows = explorer.embed_sentences(["Dog bites man.", "Man bites dog.", *SENTENCES[:2]])
    assert rows.shape == (4, 100)
    assert np.linalg.norm(rows, axis=1) == pytest.approx(1, abs=1e-6)
    assert rows[0] == pytest.approx(rows[1], abs=1e-6)
    assert rows[3] == pytest.approx(explorer.embed_sentences(SENTENCES[1:2])[0], abs=1e-6)
    plain = pool_words(make_averager(skipgram), SENTENCES[1])
    assert rows[3] == pytest.approx(plain.vector, abs=1e-6)


def test_any_kind_of_list_and_any_word_vectors_will_do(tmp_path, skipgram):
    Vectors(skipgram.words[:300], skipgram.matrix[:300]).save(tmp_path / "vectors.txt")
    texts = pd.Series(["The war.", "The music."], index=[7, 3])
    assert explorer.embed_sentences(texts, tmp_path / "vectors.txt").shape == (2, 100)
    assert explorer.embed_sentences(iter([])).shape == (0, 100)
    misspelt, meant = explorer.embed_sentences(["hospitle", "hospital"], "fasttext")
    assert misspelt @ meant > 0.5


def test_a_sentence_with_no_known_word_is_refused_unless_zeros_are_allowed():
    with pytest.raises(InputError, match="sentence 1, 'qzxv'"):
        explorer.embed_sentences(["One.", "qzxv"])
    rows = explorer.embed_sentences(["One.", "qzxv", ""], allow_unknown=True)
    assert rows.any(axis=1).tolist() == [True, False, False]


@pytest.mark.parametrize(
    "arguments",
    [
        ("One.",),
        (None,),
        ([1],),
        ([["One."]],),
        (["One \ud800"],),
        (pd.DataFrame({"text": ["One."]}),),
        (["One."], 3),
        (["One."], "tiny-gpt"),
        (["One."], "no-such-model"),
    ],
)
def test_wrong_arguments_are_refused(arguments):
    with pytest.raises(InputError):
        explorer.embed_sentences(*arguments)


def test_a_text_too_long_for_the_encoder_is_cut_with_a_warning(hub_folder):
    with pytest.warns(UserWarning, match="opening was read of 1 "):
        rows = explorer.embed_sentences(["cat " * 510, "cat " * 600], f"hf:{hub_folder('bert')}")
    assert rows[0] == pytest.approx(rows[1], abs=1e-6)


def test_a_translator_is_no_sentence_encoder(hub_folder):
    with pytest.raises(InputError, match="translator"):
        explorer.embed_sentences(["the cat"], f"hf:{hub_folder('t5')}")


@pytest.mark.parametrize("name", sampled(["tiny", ENGLISH, MULTILINGUAL], "tiny"))
def test_encoder_vectors_equal_transformers_mean_pooled_ones_alone_or_in_a_padded_batch(
    name, hub_folder
):
    from transformers import AutoModel, AutoTokenizer

    try:
        folder = hub_folder("bert") if name == "tiny" else finish(files.fetch(ENCODERS[name]))
    except InputError as error:
        pytest.skip(str(error))
    tokenizer, network = AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder)
    with torch.no_grad():
        runs = [network(**tokenizer(text, return_tensors="pt")) for text in SENTENCES]
    states = [run.last_hidden_state for run in runs]
    expected = torch.cat([mean_pool(each, torch.ones(each.shape[:2])) for each in states]).numpy()

    together = explorer.embed_sentences(SENTENCES, f"hf:{folder if name == 'tiny' else name}")
    assert together == pytest.approx(expected, abs=1e-4)
    encoder = load_encoder(folder)
    alone = np.array([pool_tokens(encoder, text).vector for text in SENTENCES])
    assert alone == pytest.approx(expected, abs=1e-4)

    if name == MULTILINGUAL:
        corpus = bundled.sample("topics")
        questions = {"Почему поднимается тесто?": "baking.txt", "Qui juge l'accusé ?": "court.txt"}
        answers = corpus.lines[::3]
        vectors = finish(encoder.encode(answers)).vectors
        for question, file in questions.items():
            best = 3 * (vectors @ pool_tokens(encoder, question).vector).argmax()
            assert corpus.files[corpus.document_of(best)] == file


def test_cased_vectors_are_looked_up_as_written_and_then_in_any_case(tmp_path):
    path = tmp_path / "cased.vec"
    path.write_text("5 3\nwe 1 1 1\napple 1 0 0\nLisbon 0 1 0\nOslo 0 0 1\nApple 0 -1 1\n")

    def cosine(*texts):
        first, second = explorer.embed_sentences(texts, path)
        return first @ second

    assert cosine("we visit Lisbon", "we visit Oslo") < 0.99
    assert cosine("Apple", "apple") < 0.5
    for same in [("We Lisbon", "we lisbon"), ("OSLO", "Oslo"), ("APPLE", "apple")]:
        assert cosine(*same) == pytest.approx(1)


@pytest.fixture
def saved_encoder(hub_folder, tmp_path):
    """It reads 8 tokens after a prompt, and has a dense layer after its pooling."""
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Dense, Pooling, Transformer

    def save(pooling="cls"):
        network = Transformer(str(hub_folder("bert")), max_seq_length=8)
        model = SentenceTransformer(
            modules=[network, Pooling(16, pooling), Dense(16, 5)],
            prompts={"query": "dog "},
            default_prompt_name="query",
            device="cpu",
        )
        model.save(str(tmp_path), create_model_card=False)
        return model

    return save


@pytest.mark.parametrize("pooling", ["cls", "max", "lasttoken"])
def test_an_encoder_keeps_its_own_settings(pooling, saved_encoder, tmp_path):
    texts = ["the cat", "the cat sat on the", "the cat sat on the mat"]
    expected = saved_encoder(pooling).encode(texts, normalize_embeddings=True)
    with pytest.warns(UserWarning, match="of 1 of the texts.* 8 tokens"):
        rows = explorer.embed_sentences(texts, tmp_path)
    assert rows == pytest.approx(expected, abs=1e-5)
    assert rows[1] == pytest.approx(rows[2], abs=1e-5)


@pytest.mark.parametrize("damage", ["tensor", "pooling", "pickle", "code"])
def test_an_encoder_that_is_not_whole_or_not_safe_is_refused(damage, saved_encoder, tmp_path):
    saved_encoder()
    if damage == "tensor":
        weights = load_file(tmp_path / files.WEIGHTS)
        del weights["encoder.layer.1.output.dense.weight"]
        save_file(weights, tmp_path / files.WEIGHTS, metadata={"format": "pt"})
    elif damage == "pooling":
        shutil.rmtree(tmp_path / "1_Pooling")
    elif damage == "pickle":
        dense = tmp_path / "2_Dense" / files.WEIGHTS
        torch.save(load_file(dense), dense.with_name("pytorch_model.bin"))
        dense.unlink()
    else:
        modules = json.loads((tmp_path / files.MODULES).read_text())
        modules[1]["type"] = "homemade.Pooling"
        (tmp_path / files.MODULES).write_text(json.dumps(modules))
    with pytest.raises(InputError, match="cannot be opened"):
        explorer.embed_sentences(["the cat"], tmp_path)


@pytest.mark.parametrize("name", [ENGLISH, ENCODERS[ENGLISH]])
def test_an_offered_encoder_needs_no_prefix(name, hub_folder, monkeypatch):
    expected = explorer.embed_sentences(["the cat"], f"hf:{hub_folder('bert')}")

    def find_tiny(repository, file, revision):
        assert repository == ENCODERS[ENGLISH]
        return str(hub_folder("bert") / file)

    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", find_tiny)
    monkeypatch.setattr(files, "ENGLISH_ENCODER", "")  # The tiny one has no list of modules.
    assert explorer.embed_sentences(["the cat"], name) == pytest.approx(expected)


@pytest.mark.thorough
@pytest.mark.filterwarnings("ignore:Only the opening")
@pytest.mark.parametrize(("name", "tokens"), [(ENGLISH, 256), (MULTILINGUAL, 128)])
def test_a_real_encoder_reads_the_tokens_that_its_settings_name(name, tokens):
    try:
        finish(files.fetch(name))
    except InputError as error:
        pytest.skip(str(error))
    opening = "river " * (tokens - 3)  # A token each, one more, and two marks around them.
    texts = [opening + "river", opening + "river " + "music " * 200, opening + "music"]
    short, long, other = explorer.embed_sentences(texts, name)
    assert long == pytest.approx(short, abs=1e-4)
    assert other != pytest.approx(short, abs=1e-4)


def test_a_decoder_with_no_token_for_padding_can_still_be_batched(hub_folder):
    model = f"hf:{hub_folder('gpt2')}"
    (alone,) = explorer.embed_sentences(["a"], model)
    assert explorer.embed_sentences(["a", "a a a"], model)[0] == pytest.approx(alone, abs=1e-5)
