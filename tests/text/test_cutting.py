from collections import Counter

import numpy as np
import pytest

from explorer import bundled
from explorer.text.passages import cut
from explorer.text.reading import read_files
from explorer.text.words import split_words

FILES = [
    ("a.txt", "Été. Two here.\n\nThree.".encode()),
    ("b.csv", b"text,n\nFour. Five.,1\nSix.,2"),
]


@pytest.mark.parametrize(
    ("unit", "texts"),
    [
        ("sentence", ["Été.", "Two here.", "Three.", "Four.", "Five.", "Six."]),
        ("paragraph", ["Été. Two here.", "Three.", "Four. Five.", "Six."]),
        ("document", ["Été. Two here.\n\nThree.", "Four. Five.", "Six."]),
        (3, ["Été. Two here.", "Three.", "Four. Five.", "Six."]),
    ],
)
def test_each_unit_gives_its_passages_as_they_were_written(unit, texts):
    passages = cut(read_files(FILES), unit)
    assert [passages.text(n) for n in range(len(passages))] == texts
    assert (passages.source(0), passages.source(len(texts) - 1)) == ("a.txt", "b.csv, row 2")
    assert passages.text(0, 2) == "Ét"


@pytest.mark.parametrize("size", [1, 30, 100, 10_000])
def test_passages_of_any_size_hold_every_word_once_and_stay_in_their_document(size):
    corpus = bundled.sample("topics")
    passages = cut(corpus, size)
    assert passages.sizes.sum() == corpus.size
    assert [corpus.document_of(stop - 1) for stop in passages.stops] == passages.documents.tolist()
    assert passages.sizes.max() <= size + 2 * max(map(len, corpus.sentences))


def test_the_counts_of_an_evenly_spread_part_are_those_of_its_texts():
    corpus = bundled.sample("topics")
    passages = cut(corpus, "sentence").thinned(10)
    assert passages.firsts[[0, -1]].tolist() == [0, len(corpus.lines) - 1]
    assert np.ptp(np.diff(passages.firsts)) <= 1
    for number, row in enumerate(passages.word_counts().dense()):
        counted = {corpus.packed.vocabulary[word]: row[word] for word in np.flatnonzero(row)}
        assert counted == Counter(split_words(passages.text(number)))
