"""A corpus is held packed, reads like lists, and is made in steps."""

import gc
import hashlib
import json
import pickle
import random
import tracemalloc
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import InputError, read_corpus
from explorer.text.reading import read_files, read_in_steps
from explorer.text.words import split_sentences, split_words
from tests.sampling import sampled
from tests.text.documents import zipped
from tests.text.writers import WRITERS

PIECES = [
    "The",
    "café",
    "Mr.",
    "😀",
    "北海道。",
    ".",
    "!",
    "…",
    " ",
    " ",
    "\n",
    "\u3000",
    "\ufeff",
    "3",
]


@given(st.lists(st.lists(st.sampled_from(PIECES)).map("".join), max_size=5))
def test_the_packed_text_equals_plain_lists(cells):
    corpus = read_files([("a.json", json.dumps(cells).encode()), ("b.txt", b"The end.")])
    documents = list(corpus.documents)
    lines = [list(filter(split_words, split_sentences(document))) for document in documents]
    flat = [line for each in lines for line in each]
    assert corpus.lines == flat
    assert corpus.sentences == list(map(split_words, flat))
    assert corpus.firsts == [sum(map(len, lines[:n])) for n in range(len(lines))]
    counts = Counter(word for line in flat for word in split_words(line))
    assert corpus.counts.most_common() == counts.most_common()
    assert corpus.size == counts.total()
    with_the = [number for number, line in enumerate(flat) if "the" in split_words(line)]
    assert list(corpus.packed.sentences_with("the")) == with_the
    assert corpus.digest == hashlib.sha256("\0".join(documents).encode()).hexdigest()
    assert corpus.opening(9) == "\n".join(documents)[:9]


def test_its_members_read_like_lists_and_survive_pickling():
    made = read_files([("t.csv", b"id,text\n1,A b. C!\n2,?!\n3,D e\n"), ("x/tale.txt", b"F")])
    for corpus in (made, pickle.loads(pickle.dumps(made))):
        assert repr(corpus) == "Corpus(3 documents, 6 words)"
        assert repr(corpus.sentences) == "[['a', 'b'], ['c'], ['d', 'e'], ['f']]"
        assert corpus.sentences[::-2] == [["f"], ["c"]]
        assert corpus.sentences != corpus.sentences[:3]
        assert corpus.titles == ["row 1", "row 3", "tale"]
        assert (corpus.lines[-1], len(corpus.lines), "C!" in corpus.lines) == ("F", 4, True)
        assert list(corpus.packed.sentences_with("absent")) == []
        assert pickle.loads(pickle.dumps(corpus.firsts)) == [0, 2, 3]
        with pytest.raises(IndexError):
            corpus.documents[3]


def test_a_program_gets_real_lists(tmp_path):
    (tmp_path / "a.txt").write_text("A b. C!")
    corpus = pickle.loads(pickle.dumps(read_corpus(tmp_path / "a.txt")))
    corpus.sentences.reverse()
    assert json.dumps([corpus.documents, corpus.sentences]) == '[["A b. C!"], [["c"], ["a", "b"]]]'


def short_rows(count):
    choose = random.Random(0).choices
    words = [f"w{n}" for n in range(500)] + ["😀"]
    return [" ".join(choose(words, k=5)).capitalize() + "." for _ in range(count)]


@pytest.mark.parametrize("kind", sampled([".txt", ".csv"], ".txt"))
def test_a_corpus_takes_at_most_four_times_its_text(kind):
    rows = short_rows(10_000)
    files = [(f"a{kind}", WRITERS[kind](rows))]
    read_files(files)  # The libraries load their tables once.
    tracemalloc.start()
    corpus = read_files(files)
    assert corpus.counts
    claimed = corpus.nbytes
    gc.collect()  # It empties the lists of spare objects that Python keeps.
    with_it, _ = tracemalloc.get_traced_memory()
    del corpus  # What this frees was its own. Other threads, and Python's tables, are traced too.
    gc.collect()
    held = with_it - tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 4 * len("".join(rows).encode())
    assert claimed == pytest.approx(held, rel=0.15)


def test_reading_reports_steady_progress_and_returns_the_corpus():
    text = WRITERS[".txt"](short_rows(10_000))
    files = [("a.zip", zipped({"a.txt": text, "b.txt": text})), ("bad.bin", bytes(9))]
    steps = read_in_steps(files)
    done = []
    try:
        while True:
            done.append(next(steps).done)
    except StopIteration as end:
        corpus = end.value
    assert (done[0], done[-1], done) == (0, 1, sorted(done))
    assert max(after - before for before, after in pairwise(done)) < 0.15
    assert corpus.digest == read_files(files).digest


def test_reading_in_steps_refuses_as_reading_at_once_does():
    with pytest.raises(InputError, match="no words"):
        list(read_in_steps([("a.txt", b"?!")]))


def test_a_pdf_reports_each_page():
    files = [("a.pdf", WRITERS[".pdf"](["A line of words."] * 50 * 8))]
    first_half = {step.done for step in read_in_steps(files) if 0 < step.done <= 0.5}
    assert len(first_half) == 8
