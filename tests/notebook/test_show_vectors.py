"""show_vectors on other libraries' vectors, and our functions on their inputs."""

import numpy as np
import pandas as pd
import pytest
import torch
from gensim.models import KeyedVectors
from scipy.sparse import csr_matrix

from explorer import InputError, load_vectors, show_vectors, train_word2vec

WORDS = [f"word{number}" for number in range(30)]
MATRIX = np.random.default_rng(0).normal(size=(30, 6)).astype(np.float32)


def keyed():
    vectors = KeyedVectors(6)
    vectors.add_vectors(WORDS, MATRIX)
    return vectors


@pytest.mark.parametrize(
    "given",
    [
        (keyed(),),
        (load_vectors(keyed()),),
        (dict(zip(WORDS, torch.tensor(MATRIX), strict=True)),),
        (pd.DataFrame(MATRIX, index=WORDS),),
        (pd.DataFrame(MATRIX).assign(word=WORDS),),
        (pd.DataFrame({"count": range(30), "word": WORDS, "vector": list(MATRIX)}),),
        (pd.DataFrame(MATRIX), WORDS),
        (MATRIX, WORDS),
        (MATRIX, {word: WORDS.index(word) for word in sorted(WORDS)}),
        (MATRIX, {WORDS.index(word): word for word in sorted(WORDS)}),
        (csr_matrix(MATRIX), WORDS),
        (list(torch.tensor(MATRIX, requires_grad=True)), WORDS),
        (torch.nn.Embedding.from_pretrained(torch.tensor(MATRIX), freeze=False), WORDS),
    ],
)
def test_every_kind_of_vectors_gives_the_neighbours_that_gensim_finds(given):
    (panel,) = show_vectors(*given, word="word7").panels
    assert panel.neighbours[0][0] == keyed().most_similar("word7")[0][0]
    for place, word in enumerate(panel.texts):
        words, cosines = zip(*keyed().most_similar(word), strict=True)
        assert tuple(panel.texts[row] for row in panel.nearest[place]) == words
        assert panel.cosines[place] == pytest.approx(cosines, abs=1e-5)


def test_a_word_beyond_the_limit_is_drawn_with_its_true_neighbours():
    vectors = load_vectors("skipgram")
    figure = show_vectors(vectors, word="harpsichord", limit=200)
    assert list(dict(figure.panels[0].neighbours)) == list(dict(vectors.neighbours("harpsichord")))
    assert "of 30,000 words" in figure.caption
    assert "UMAP" in figure.caption


def test_words_chooses_among_vectors_that_have_their_own():
    assert sorted(show_vectors(keyed(), WORDS[:3]).panels[0].texts) == WORDS[:3]


def test_a_repeated_word_is_drawn_once_and_told():
    figure = show_vectors(MATRIX[:3], ["a", "b", "a"])
    assert sorted(figure.panels[0].texts) == ["a", "b"]
    assert "1 later row" in figure.messages[0].text


def test_the_map_does_not_open_on_padding_and_names_the_method_that_ran():
    figure = show_vectors({"<pad>": [0, 0], "a": [1, 0], "b": [1, 1]}, method="tsne")
    assert figure.panels[0].subject != "<pad>"
    assert "PCA" in figure.caption


def test_room_that_gensim_never_filled_is_left_out():
    vectors = KeyedVectors(2, count=5)
    vectors.add_vector("a", [1, 2])
    assert load_vectors(vectors).words == ["a"]


def test_vectors_draw_themselves():
    vectors = load_vectors(keyed())
    assert vectors._repr_html_() == show_vectors(vectors)._repr_html_()


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        (MATRIX, {}, "words="),
        (MATRIX, {"words": WORDS[:4]}, "30 vectors and 4 words"),
        (MATRIX, {"words": set(WORDS)}, "no order"),
        (MATRIX, {"words": dict.fromkeys(WORDS, 3)}, "from 0 to 29"),
        ({"a": [1, 2], "b": [1]}, {}, r"'b' has the shape \(1,\)"),
        ({"a": [1, 2], "b": [1, np.nan]}, {}, "'b' has a NaN"),
        ({"a": [1, 2]}, {}, "two different words"),
        ({}, {}, "a row of numbers"),
        (keyed(), {"word": "wort7"}, "Did you mean word7"),
        (keyed(), {"words": "word7"}, "word="),
        (keyed(), {"method": "mds"}, "umap, tsne, pca"),
        ("skipgram", {}, "load_vectors"),
    ],
)
def test_what_is_no_set_of_vectors_is_refused_clearly(given, options, message):
    with pytest.raises(InputError, match=message):
        show_vectors(given, **options)


def test_load_vectors_refuses_what_is_neither_a_name_nor_gensims():
    with pytest.raises(InputError, match="not a dict"):
        load_vectors({"a": [1]})


def test_word2vec_trains_on_lists_of_tokens_as_they_are():
    sentences = [["New_York", "is", "big"], ["Rome", "is", "old"]] * 20
    vectors = train_word2vec(iter(sentences), dim=8, epochs=1)
    assert set(vectors.words) == {"New_York", "is", "big", "Rome", "old"}
    for wrong in ("Rome is old", ["Rome", "is"], [[1, 2]], [], 3):
        with pytest.raises(InputError, match="a list of tokens for each"):
            train_word2vec(wrong)
