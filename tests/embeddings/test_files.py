"""Vector files, to and from gensim, with their quirks and their damage."""

import csv
import gzip
import itertools
import pickle

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from gensim.scripts.word2vec2tensor import word2vec2tensor
from hypothesis import given, settings
from hypothesis import strategies as st

import explorer
from explorer import InputError
from explorer.embeddings.exports import export
from explorer.embeddings.files import read_vector_files, read_vectors
from explorer.embeddings.parsing import Limit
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
        (b"3 2\na 1 2\nb\xff 3 4\na 5 6\n", None, ["a", "bÿ"]),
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
def test_only_the_first_words_of_a_huge_file_are_kept(kind):
    read = read_vectors(*export(WORDS, OURS.matrix, kind), limit=Limit(4, 10**6))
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


AWKWARD = ["the", "ice cream", "a,b", '"', 'say "hi"', "1990", "null", "two\nlines", "北海道"]
MATRIX = np.random.default_rng(1).normal(size=(len(AWKWARD), 4)).astype(np.float32)
FRAME = pd.DataFrame(MATRIX, index=AWKWARD)
NAMED = FRAME.set_axis(["x", "y", "z", "w"], axis=1)
WITH_WORDS = {
    "index": (FRAME, {}),
    "named index": (FRAME.rename_axis("word"), {}),
    "no header": (FRAME, {"header": False}),
    "named columns": (NAMED, {}),
    "prefixed columns": (FRAME.add_prefix("dim_"), {}),
    "word column": (FRAME.reset_index(names="word"), {"index": False}),
    "row numbers and words": (FRAME.reset_index(names="word"), {}),
    "the same, no header": (FRAME.reset_index(names="word"), {"header": False}),
    "words last": (FRAME.assign(word=AWKWARD), {"index": False}),
    "with counts": (FRAME.assign(count=range(90, 81, -1)), {}),
    "two levels": (FRAME.assign(kind="noun").set_index("kind", append=True), {}),
}
WITHOUT_WORDS = [{}, {"index": False}, {"header": False}, {"index": False, "header": False}]
DIALECTS = [
    {},
    {"sep": "\t"},
    {"sep": "|"},
    {"sep": ";", "decimal": ","},
    {"quoting": csv.QUOTE_ALL},
    {"quoting": csv.QUOTE_NONNUMERIC, "lineterminator": "\r\n"},
    {"float_format": "%.8e"},
    {"encoding": "utf-16"},
    {"encoding": "utf-8-sig"},
    {"compression": "bz2"},
    {"compression": "xz"},
]


@pytest.mark.parametrize("dialect", DIALECTS, ids=str)
@pytest.mark.parametrize("layout", WITH_WORDS)
def test_whatever_pandas_writes_is_read(layout, dialect, tmp_path):
    frame, options = WITH_WORDS[layout]
    frame.to_csv(tmp_path / "v", **options, **dialect)
    read = explorer.load_vectors(tmp_path / "v")
    assert read.words == AWKWARD
    np.testing.assert_array_equal(read.matrix, MATRIX)


@pytest.mark.parametrize("dialect", [*DIALECTS, {"sep": " "}], ids=str)
@pytest.mark.parametrize("options", WITHOUT_WORDS, ids=str)
def test_row_numbers_and_headings_are_never_taken_for_vectors(options, dialect, tmp_path):
    pd.DataFrame(MATRIX).to_csv(tmp_path / "v", **options, **dialect)
    pd.Series(AWKWARD).to_csv(tmp_path / "labels", sep="\t", **options)
    read = explorer.load_vectors(tmp_path / "v", metadata=tmp_path / "labels")
    assert read.words == AWKWARD
    np.testing.assert_array_equal(read.matrix, MATRIX)


@pytest.mark.parametrize("options", [{}, {"header": False}, {"index_label": "word"}], ids=str)
def test_pandas_may_part_its_cells_with_spaces(options):
    read = read_vectors(FRAME[:3].to_csv(sep=" ", **options).encode()).vectors
    assert read.words == AWKWARD[:3]
    np.testing.assert_array_equal(read.matrix, MATRIX[:3])


@pytest.mark.parametrize("binary", [False, True])
def test_phrases_are_read_as_gensim_writes_them(binary, tmp_path):
    phrases = ["ice age", "route 66", "web 2.0", "the old man", " ", "café au lait"]
    words = [*phrases, *(f"w{n}" for n in range(3000))]
    theirs = KeyedVectors(20)
    theirs.add_vectors(words, np.random.default_rng(0).normal(size=(len(words), 20)))
    theirs.save_word2vec_format(str(tmp_path / "v"), binary=binary)
    read = explorer.load_vectors(tmp_path / "v")
    assert read.words == words
    np.testing.assert_array_equal(read.matrix, theirs.vectors)


def test_a_number_too_many_is_not_taken_for_part_of_the_word():
    with pytest.raises(InputError, match="Line 3 has 3 numbers"):
        read_vectors(b"2 2\na 0.1 0.2\nb 0.3 0.4 0.5\n")


RUSSIAN = [
    "собака",
    "бежала",
    "по",
    "улице",
    "и",
    "искала",
    "своего",
    "хозяина",
    "наступил",
    "вечер",
]


def glove(words):
    return b"".join(word + b" 0.5 0.25\n" for word in words)


def test_the_words_encoding_is_guessed_and_can_be_overridden():
    data = glove(word.encode("cp1251") for word in RUSSIAN)
    guessed = read_vectors(data).vectors
    assert guessed.words == RUSSIAN
    assert "guessed as Windows-1251" in guessed.notes[0]
    assert read_vectors(glove([b"ju\xe8er"]), encoding="cp1250").vectors.words == ["jučer"]


def test_a_long_word_cut_inside_a_character_leaves_the_others_whole():
    read = read_vectors(glove([*map(str.encode, RUSSIAN), ("я" * 50).encode()[:-1]]))
    assert read.vectors.words == [*RUSSIAN, "я" * 49 + "�"]
    assert "not valid UTF-8" in read.notes[0]


def test_quotation_marks_that_belong_to_a_label_survive_a_round_trip():
    words = ['"', '"quoted"', '"open', 'close"', ","]
    assert read_vectors(*export(words, MATRIX[:5], "projector")).vectors.words == words


def test_a_repeated_label_keeps_all_its_rows_and_stands_for_the_first():
    vectors = read_vectors(b"1\t0\n0\t1\n1\t1\n", b'"7"\n"2"\n"7"\n').vectors
    assert vectors.words == ["7", "2", "7"]
    assert vectors["7"].tolist() == [1, 0]
    assert "repeat" in vectors.notes[0]


def test_load_vectors_passes_its_notes_on(tmp_path):
    (tmp_path / "v.txt").write_bytes(b"a 1 2\na 3 4\n")
    with pytest.warns(UserWarning, match="repeated"):
        notes = explorer.load_vectors(tmp_path / "v.txt").notes
    assert notes == ["A repeated word keeps its first vector. Rows left out: 1."]
    assert explorer.load_vectors("cbow").notes == []


TENSOR = ("metadata.tsv", b"0.1\t0.2\t0.3\n0.4\t0.5\t0.6\n")
GLOVE = ("glove.txt", b"x 1 2\ny 3 4\n")
README = ("README", b"These are\nthe vectors\nthat I made\non Monday.\n")


@pytest.mark.parametrize(
    ("labels", "words"),
    [
        (b"a\nb\n", ["a", "b"]),
        (b"7\n2\n", ["7", "2"]),
        (b"word\tcount\na\t9\nb\t7\n", ["a", "b"]),
        (b"word\tcount\tshare\na\t9\t0.5\nb\t7\t0.4\n", ["a", "b"]),
        (b"A label far longer than the vectors' file\nb\n", None),
    ],
)
def test_files_are_paired_by_content_in_any_order_and_the_rest_are_named(labels, words):
    for order in itertools.permutations([TENSOR, ("vectors.tsv", labels), README]):
        read = read_vector_files(order)
        assert read.vectors.words == (words or labels.decode().splitlines())
        assert [order[at][0] for at in read.used] == ["metadata.tsv", "vectors.tsv"]
        assert read.notes[-1].startswith("README was not used.")


def test_either_half_of_a_pair_asks_for_the_other():
    assert read_vector_files([TENSOR]).needs_metadata
    with pytest.raises(InputError, match=r"labels: .*add the file of vectors"):
        read_vector_files([("labels", b"word\tcount\na\t9\nb\t7\n")])


def test_a_later_upload_replaces_an_earlier_pair():
    read = read_vector_files([TENSOR, ("labels", b"a\nb\n"), GLOVE])
    assert (read.vectors.words, read.used) == (["x", "y"], [2])
    assert [note.split()[0] for note in read.vectors.notes] == ["metadata.tsv", "labels"]


def test_a_file_that_does_not_fit_is_named_with_the_reason():
    read = read_vector_files([TENSOR, ("short", b"word\tcount\na\t9\n")])
    assert read.needs_metadata
    assert "short was not used. The metadata has a header and 1 labels for 2" in read.notes[-1]
    read = read_vector_files([GLOVE, ("broken", b"a 1 2\nb nan 4\n")])
    assert read.notes[-1].startswith("broken was not used. Line 2 holds NaN")


@pytest.mark.parametrize(
    ("data", "metadata"),
    [
        (b", 0, 1\na, 0.5, 2\nb, 3, 4\n", None),
        (b",7.0,9.0\na,0.5,2\nb,3,4\n", None),
        (b"sep=;\n;0;1\na;0,5;2\nb;3;4\n;;\n", None),
        (b"0.5 2\n3.0 4\n", b"a\nb\n"),
        (b"0.5\t2\n3\t4\n", b"count\tword\n9\ta\n\t\n7\tb\n"),
    ],
    ids=["spaces", "some columns", "from Excel", "from NumPy", "words second"],
)
def test_an_untidy_table_gives_the_same_vectors(data, metadata):
    read = read_vectors(data, metadata).vectors
    assert (read.words, read.matrix.tolist()) == (["a", "b"], [[0.5, 2], [3, 4]])


@settings(max_examples=500, deadline=None)
@given(st.text('0123.,;|" \t\n\raé', max_size=30), st.text('01,;" \t\na', max_size=12))
def test_any_small_table_gives_sound_vectors_or_a_refusal(data, metadata):
    try:
        read = read_vector_files([("v", data.encode()), ("m", metadata.encode())])
    except InputError:
        return
    assert len(read.vectors.words) == len(read.vectors.matrix) > 0


def test_python_reads_every_word_unless_it_sets_a_limit_and_the_app_keeps_its_own(tmp_path):
    path = tmp_path / "many.txt"
    path.write_text("".join(f"w{row} 0.5 1.5\n" for row in range(100_002)))
    assert len(explorer.load_vectors(path)) == 100_002
    assert explorer.load_vectors(path, limit=2).words == ["w0", "w1"]
    assert len(explorer.load_vectors("skipgram", limit=7)) == 7
    assert len(read_vector_files([("many.txt", path.read_bytes())]).vectors) == 100_000


@pytest.mark.parametrize(
    ("data", "lost"),
    [
        (b"a 1 2\nb 3 4\na 5 6\n", "repeated"),
        (b"a 1 2\nb\xff 3 4\n", "not valid"),
        (b"1\t2\n3\t4\n", "metadata"),
    ],
)
def test_what_could_not_be_read_raises_a_warning(data, lost, tmp_path):
    (tmp_path / "v").write_bytes(data)
    with pytest.warns(UserWarning, match=lost):
        explorer.load_vectors(tmp_path / "v", encoding="utf-8")


def test_vectors_beyond_those_that_a_binary_header_promises_are_not_dropped():
    with pytest.raises(InputError, match="goes on after"):
        read_vectors(b"4" + export(WORDS, OURS.matrix, "binary")[0][1:])


@pytest.mark.parametrize("sep", [",", ";", "\t"])
@pytest.mark.parametrize("dim", [3, 768])
@pytest.mark.parametrize(
    "written", [np.ndarray.tolist, np.array, list, tuple, lambda row: " ".join(map(str, row))]
)
def test_a_table_may_have_a_whole_vector_in_each_cell(written, dim, sep):
    matrix = np.random.default_rng(0).normal(size=(6, dim)).astype(np.float32)
    table = pd.DataFrame({"kind": list("aabbcc"), "word": WORDS, "v": list(map(written, matrix))})
    for options in ({}, {"index": False}, {"index": False, "header": False}):
        if sep == "\t" and "header" in options:
            del table["kind"]
        read = read_vectors(table.to_csv(sep=sep, **options).encode()).vectors
        assert read.words == WORDS
        np.testing.assert_allclose(read.matrix, matrix, rtol=1e-4, atol=1e-6)


def test_vectors_that_numpy_abbreviated_are_refused():
    table = pd.DataFrame({"word": ["a", "b"], "v": list(np.full((2, 1536), 0.5))})
    with pytest.raises(InputError, match="tolist"):
        read_vectors(table.to_csv().encode())


def test_counts_and_classes_beside_named_dimensions_are_labels():
    read = read_vectors(b"topic,word,x,y,count\npet,cat,0.5,1.5,3\npet,dog,0.25,1,2\n")
    assert read.vectors.words == ["cat", "dog"]
    assert read.vectors.matrix.tolist() == [[0.5, 1.5], [0.25, 1]]
    assert read.labels == {"topic": ["pet", "pet"], "count": ["3", "2"]}
