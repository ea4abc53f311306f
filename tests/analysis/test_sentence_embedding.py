import numpy as np
import pandas as pd
import pytest
import torch

import explorer
from explorer import InputError, bundled
from explorer.analysis.sentence_embedding import pool_tokens, pool_words
from explorer.analysis.steps import finish
from explorer.embeddings.averaging import make_averager
from explorer.embeddings.vectors import Vectors
from explorer.models.hub import files
from explorer.models.hub.sentence_encoder import ENCODERS, load_encoder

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


@pytest.mark.parametrize("name", [ENGLISH, pytest.param(MULTILINGUAL, marks=pytest.mark.thorough)])
def test_encoder_vectors_equal_transformers_mean_pooled_ones_alone_or_in_a_padded_batch(name):
    from transformers import AutoModel, AutoTokenizer

    try:
        folder = finish(files.fetch(ENCODERS[name]))
    except InputError as error:
        pytest.skip(str(error))
    tokenizer, network = AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder)
    with torch.no_grad():
        runs = [network(**tokenizer(text, return_tensors="pt")) for text in SENTENCES]
    means = torch.cat([run.last_hidden_state.mean(dim=1) for run in runs])
    expected = torch.nn.functional.normalize(means).numpy()

    together = explorer.embed_sentences(SENTENCES, f"hf:{name}")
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
