"""Vector files, to and from gensim, with their quirks and their damage."""

import gzip
import pickle

import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.scripts.word2vec2tensor import word2vec2tensor
from hypothesis import given, settings
from hypothesis import strategies as st

import explorer
from explorer import InputError
from explorer.embeddings import files
from explorer.embeddings.exports import export
from explorer.embeddings.files import read_vectors
from explorer.embeddings.vectors import Vectors

WORDS = ["the", "Café", "北海道", "1990", "=SUM(A1)", "a\u00a0b"]
OURS = Vectors(WORDS, np.random.default_rng(0).normal(size=(6, 5)).astype(np.float32))


def assert_same(words, matrix):
    assert words == WORDS
    np.testing.assert_array_equal(matrix, OURS.matrix)


@pytest.mark.parametrize("name", ["v.txt", "v.bin", "v.txt.gz", "v.bin.gz"])
def test_gensim_reads_ours_and_we_read_gensims(name, tmp_path):
    binary, path = "bin" in name, tmp_path / name
    OURS.save(path, "binary" if binary else "text")
    theirs = KeyedVectors.load_word2vec_format(path, binary=binary)
    assert_same(theirs.index_to_key, theirs.vectors)
    for header in {True, binary}:  # Text without a header is GloVe's.
        theirs.save_word2vec_format(str(path), binary=binary, write_header=header)
        back = explorer.load_vectors(path)
        assert_same(back.words, back.matrix)


def test_projector_files_round_trip_and_hold_no_formula(tmp_path):
    OURS.save(tmp_path / "mine.tsv", "projector")
    assert "\n'=SUM" in (tmp_path / "mine_metadata.tsv").read_text(encoding="utf-8")
    OURS.save(tmp_path / "v.txt")
    word2vec2tensor(str(tmp_path / "v.txt"), str(tmp_path / "theirs"))
    for name in ("mine.tsv", "theirs_tensor.tsv"):
        back = explorer.load_vectors(tmp_path / name)
        assert_same(back.words, back.matrix)


@pytest.mark.parametrize(
    ("data", "metadata", "words"),
    [
        (b"\xef\xbb\xbf2 2\r\na 1 2 \r\n\r\nb 3 4 \r\n", None, ["a", "b"]),
        (b"a 1 2\n. . . 3 4\n", None, ["a", ". . ."]),
        (b"at home 1 2\n7 3 4\n", None, ["at home", "7"]),
        (b"a\t1\t2\nb\t3\t4\n", None, ["a", "b"]),
        (b"3 2\na 1 2\nb\xff 3 4\na 5 6\n", None, ["a", "b�"]),
        ("a 1 2\né 3 4".encode("utf-16"), None, ["a", "é"]),
        (b"1\t2\n3\t4\n", b"word\na\nb\n", ["a", "b"]),
        (b"1\t2\n3\t4\n", b"word\tkind\r\na\tx\r\nb\ty\r\n", ["a", "b"]),
        (b"1\t2\n3\t4\n", None, ["0", "1"]),
    ],
    ids=range(9),
)
def test_the_quirks_of_real_files(data, metadata, words):
    read = read_vectors(data, metadata)
    assert (read.vectors.words, read.vectors.matrix.tolist()) == (words, [[1, 2], [3, 4]])
    assert read.labels == ({"kind": ["x", "y"]} if b"kind" in (metadata or b"") else {})


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"3 2\na 1 2\nb 3 4\n", "ends at line 3"),
        (b"2 2\na 1 2\nb 3\n", "Line 3 has 1 numbers"),
        (b"a 1 2\nb 3 4 5\n", "Line 2 has 3 numbers"),
        (b"a 1 2\nb nan 4\n", "Line 2 holds NaN"),
        (b"1\t2\n3\tx\n", "Line 2"),
        (export(WORDS, OURS.matrix, "binary")[0][:-9], "vector 6 of 6"),
        (gzip.compress(b"a 1 2\n" * 99)[:-12], "cut short"),
        (pickle.dumps(OURS.words), "pickle"),
        (b"just some words", "Line 1 is not"),
        (b"", "empty"),
    ],
    ids=range(10),
)
def test_damage_is_named(data, message):
    with pytest.raises(InputError, match=message):
        read_vectors(data)


@pytest.mark.parametrize("kind", ["text", "binary", "projector"])
def test_only_the_first_words_of_a_huge_file_are_kept(kind, monkeypatch):
    monkeypatch.setattr(files, "MAX_WORDS", 4)
    read = read_vectors(*export(WORDS, OURS.matrix, kind))
    assert (read.vectors.words, read.notes) == (WORDS[:4], ["Only the first 4 words were kept."])


@settings(max_examples=400)
@given(
    st.sampled_from(["text", "binary", "projector"]),
    st.lists(st.tuples(st.integers(0, 400), st.integers(0, 30), st.binary(max_size=4)), max_size=3),
    st.booleans(),
)
def test_any_mutation_gives_sound_vectors_or_a_refusal(kind, edits, zipped):
    data, *metadata = export(WORDS, OURS.matrix, kind)
    data = gzip.compress(data, mtime=0) if zipped else data
    for at, cut, inserted in edits:
        data = data[:at] + inserted + data[at + cut :]
    try:
        vectors = read_vectors(data, *metadata).vectors
    except InputError:
        return
    assert len(set(vectors.words)) == len(vectors.matrix) > 0
    assert np.isfinite(vectors.unit).all()


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize("lines", [[b"2 2", b"a 1 2", b"b 3 4"], [b"1\t2", b"3\t4"]])
def test_any_line_ends_give_the_same_vectors(lines, end):
    assert read_vectors(end.join([*lines, b""])).vectors.matrix.tolist() == [[1, 2], [3, 4]]


def test_a_spoilt_first_cell_does_not_turn_a_column_of_numbers_into_words():
    with pytest.raises(InputError, match="Line 1 starts with text"):
        read_vectors(b"#DIV/0!\t1.5\n0.5\t2.5\n-0.25\t3.5\n")
