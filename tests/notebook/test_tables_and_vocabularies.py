"""show_vectors on real tables and on tokenizers' vocabularies."""

import io
from collections import Counter

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import torch
from sklearn.feature_extraction.text import CountVectorizer

import explorer

WORDS = ["cat", "car", "bus", "dog"]
MATRIX = np.array([[0.9, 0.1, 0.2], [0.1, 0.9, 0.3], [0.2, 0.8, 0.1], [0.8, 0.3, 0.1]])


def bare(label):
    return label.strip(" ·")


def labels(figure):
    return [bare(row[0]) for row in figure.tables[0][1:]]


def assert_cat_is_nearest_to_dog(figure):
    cosines = {bare(row[0]): row[-1] for row in figure.tables[0][1:] if row[-2] == 1}
    assert cosines == {"dog": pytest.approx(0.9651, abs=0.001)}  # 0.77 / √(0.86 × 0.74)


@pytest.fixture
def table():
    return pd.DataFrame(MATRIX, columns=["d0", "d1", "d2"]).assign(word=WORDS)


def test_row_numbers_from_a_csv_are_not_a_dimension(table):
    again = pd.read_csv(io.StringIO(table.to_csv()))
    assert_cat_is_nearest_to_dog(explorer.show_vectors(again, word="cat"))


def test_a_column_of_counts_is_not_a_dimension(table):
    table["count"] = [900, 850, 40, 3]
    assert_cat_is_nearest_to_dog(explorer.show_vectors(table, word="cat"))


def test_words_in_the_index_win_over_a_column_of_classes(table):
    table = table.set_index("word").assign(topic=["animal", "vehicle", "vehicle", "animal"])
    assert sorted(labels(explorer.show_vectors(table))) == sorted(WORDS)


@pytest.mark.parametrize("word", [" king", "king"])
def test_a_word_is_found_in_a_vocabulary_like_gpt2s(word):
    vocabulary = {"Ġking": 0, "Ġcar": 1, "ing": 2, "Ġqueen": 3}
    assert "queen" in explorer.show_vectors(MATRIX, vocabulary, word=word).notice


def test_a_word_with_its_space_is_not_the_word_ending_that_looks_like_it():
    vocabulary = {"Ġking": 0, "king": 1, "ing": 2, "Ġqueen": 3}
    assert "queen" in explorer.show_vectors(MATRIX, vocabulary, word=" king").notice


def test_a_map_of_gpt2s_tokens_has_readable_labels():
    vocabulary = {"Ġking": 0, "Ġcar": 1, "ing": 2, "Ġqueen": 3}
    figure = explorer.show_vectors(MATRIX, vocabulary)
    assert sorted(labels(figure)) == ["car", "ing", "king", "queen"]


def test_an_embedding_table_may_have_spare_rows_after_its_vocabulary():
    rows = torch.cat([torch.tensor(MATRIX).float(), torch.zeros(4, 3)])
    vocabulary = {word: row for row, word in enumerate(WORDS)}
    figure = explorer.show_vectors(torch.nn.Embedding.from_pretrained(rows), vocabulary, word="cat")
    assert_cat_is_nearest_to_dog(figure)


def test_a_vocabulary_may_begin_at_one_and_leave_row_zero_for_padding():
    vocabulary = {word: row for row, word in enumerate(WORDS, start=1)}
    figure = explorer.show_vectors(np.vstack([np.zeros(3), MATRIX]), vocabulary, word="cat")
    assert_cat_is_nearest_to_dog(figure)


def test_a_series_of_vectors_is_drawn():
    series = pd.Series(list(MATRIX), index=WORDS)
    assert_cat_is_nearest_to_dog(explorer.show_vectors(series, word="cat"))


def test_a_column_of_vectors_that_a_csv_made_text_is_drawn():
    saved = pd.DataFrame({"word": WORDS, "embedding": MATRIX.tolist()}).to_csv(index=False)
    again = pd.read_csv(io.StringIO(saved))
    assert_cat_is_nearest_to_dog(explorer.show_vectors(again, word="cat"))


def test_a_csv_file_with_a_whole_vector_in_each_cell_is_loaded(tmp_path):
    path = tmp_path / "vectors.csv"
    pd.DataFrame({"word": WORDS, "embedding": MATRIX.tolist()}).to_csv(path, index=False)
    vectors = explorer.load_vectors(path)
    assert vectors.words == WORDS
    np.testing.assert_allclose(vectors.matrix, MATRIX, atol=1e-6)


def through_csv(table, **options):
    return pd.read_csv(io.StringIO(table.to_csv(**options)))


def with_cells(cells):
    return pd.DataFrame({"word": WORDS, "embedding": list(cells)})


@pytest.mark.parametrize(
    "change",
    [
        lambda t: through_csv(through_csv(t)),
        lambda t: through_csv(t.set_index("word").rename_axis(None)),
        lambda t: through_csv(t.set_axis([7, 3, 9, 1])),
        lambda t: t.reset_index().reset_index(),
        lambda t: t.assign(
            token_id=[2, 1, 0, 1], frequency=[0.4, 0.3, 0.2, 0.1], cluster=[0, 1, 1, 0]
        ),
        lambda t: t.set_axis(["x", "y", "z", "word"], axis=1).assign(n=[900, 850, 40, 3]),
        lambda t: t.set_axis(["x", "y", "z", "word"], axis=1).assign(label=[0, 1, 1, 0]),
        lambda t: t.assign(pos="noun", is_pet=[True, False, False, True], seen=pd.Timestamp(0)),
        lambda t: t.assign(topic=list("abba")).set_index(["topic", "word"]),
        lambda t: t.assign(topic=list("abba")).set_index("topic"),
        lambda t: t.assign(id=list("pqrs")).rename(columns={"word": "Wort"}).iloc[:, ::-1],
        lambda t: t.assign(ids=[[1, 2]] * 4, tags=[[], ["a"], ["b", "c"], []]),
        lambda t: t.astype(str),
        lambda t: t.convert_dtypes(),
        lambda t: t.assign(d3=np.nan),
        lambda t: t.set_index("word").T.reset_index(drop=True),
        lambda t: pa.Table.from_pandas(t),
        lambda _: through_csv(with_cells(MATRIX)),
        lambda _: through_csv(with_cells(torch.tensor(MATRIX))),
        lambda _: with_cells(torch.tensor(MATRIX, requires_grad=True)[:, None]),
        lambda _: with_cells(MATRIX).assign(pieces=[["a", "b"]] * 4, ids=[[1, 2]] * 4),
        lambda _: list(zip(WORDS, MATRIX, strict=True)),
    ],
)
def test_only_a_tables_vectors_count_whatever_else_it_holds(change, table):
    assert_cat_is_nearest_to_dog(explorer.show_vectors(change(table), word="cat"))


def test_the_columns_that_are_left_out_are_named(table):
    (message,) = explorer.show_vectors(table.assign(count=[900, 850, 40, 3])).messages
    assert "count" in message.text


def test_in_a_table_of_neighbours_count_and_year_are_words_like_any_other():
    words = ["count", "year", "id"]
    table = pd.DataFrame([[0, 3, 4], [3, 0, 4], [4, 4, 0]], index=words, columns=words)
    (panel,) = explorer.show_vectors(table, word="count").panels
    assert panel.neighbours[0] == ("year", pytest.approx(16 / 25))


def test_words_that_pandas_took_for_missing_all_keep_their_rows(table):
    figure = explorer.show_vectors(through_csv(table.assign(word=["cat", "null", "nan", "dog"])))
    assert len(labels(figure)) == 4
    assert "keep_default_na" in figure.messages[0].text


@pytest.mark.parametrize(
    ("matrix", "words"),
    [
        (MATRIX, CountVectorizer(vocabulary=WORDS).fit([])),
        (MATRIX, {str(row): word for row, word in enumerate(WORDS)}),
        (MATRIX, {word: row for row, word in enumerate([*WORDS, "rare"])}),
        (MATRIX[::-1], pd.Series([3, 2, 1, 0], index=WORDS)),
        (MATRIX, [word.encode() for word in WORDS]),
        (MATRIX, [f"▁{word}" for word in WORDS]),
        (MATRIX, [f" {word}" for word in WORDS]),
        (MATRIX, ["cat</w>", "cat", "bus</w>", "dog</w>"]),
        (MATRIX[None], WORDS),
        (np.vstack([np.zeros(3), MATRIX]), WORDS),
        (np.vstack([MATRIX, MATRIX[0]]), {word: row for row, word in enumerate(WORDS)}),
        (through_csv(pd.DataFrame(MATRIX)), WORDS),
    ],
)
def test_rows_are_named_by_any_kind_of_vocabulary(matrix, words):
    assert_cat_is_nearest_to_dog(explorer.show_vectors(matrix, words, word="cat"))


@pytest.mark.parametrize(
    ("given", "words", "message"),
    [
        (MATRIX, Counter(cat=3, car=2, bus=1), "row of its own"),
        (MATRIX, {word: row for row, word in enumerate(WORDS, start=1)}, "from 0 to 3"),
        (MATRIX.T, WORDS, "transpose"),
        (with_cells(MATRIX).assign(other=list(MATRIX)), None, "embedding, other"),
        (through_csv(with_cells(np.full((4, 1536), 0.5))), None, "tolist"),
        (pd.DataFrame({"word": WORDS, "x": MATRIX[:, 0], "y": [1, 2, "?", 3]}), None, "'bus'"),
    ],
)
def test_what_can_be_read_in_two_ways_or_in_none_is_refused(given, words, message):
    with pytest.raises(explorer.InputError, match=message):
        explorer.show_vectors(given, words)


def test_a_table_of_true_and_false_holds_vectors():
    table = pd.DataFrame([[True, True], [False, True], [True, True]], index=["a", "b", "c"])
    assert explorer.show_vectors(table, word="a").panels[0].neighbours[0][0] == "c"


def test_tokens_that_differ_keep_labels_that_differ():
    tokens = ["Ġa", "Â·a", "Âł", "ł"]  # A space, a real dot, a no-break space and its last byte.
    assert len(set(labels(explorer.show_vectors(MATRIX, tokens)))) == 4
