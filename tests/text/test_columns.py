"""Each document's file and other cells, and parts of a corpus."""

import json
import random

import pytest

from explorer.errors import InputError
from explorer.text.formats import Choices
from explorer.text.formats.budget import Budget
from explorer.text.formats.tables import from_sheets
from explorer.text.reading import read_files

REVIEWS = b"""stars,review,shop,empty
5,The soup was hot and good.,north,
1,,south,
2,?!,east,
3,"Slow, but kind.
We waited.",west,
"""


def test_cells_stay_with_their_rows_when_rows_without_words_are_left_out():
    corpus = read_files([("note.txt", b"A plain note."), ("reviews.csv", REVIEWS)])
    assert corpus.files == ["note.txt", "reviews.csv", "reviews.csv"]
    assert corpus.titles == ["note", "row 1", "row 4"]
    assert corpus.column_names == ["stars", "shop"]
    assert corpus.column("stars") == ["", "5", "3"]
    assert corpus.column("shop") == ["", "north", "west"]
    assert [corpus.document_of(line) for line in range(len(corpus.lines))] == [0, 1, 2, 2]
    with pytest.raises(InputError, match="no other column"):
        corpus.column("review")


def test_sheets_with_different_columns_stay_in_step():
    sheets = [
        [["text", "year"], ["The first of the answers.", "2001"]],
        [["name", "age"], ["Al", "7"]],
        [["text", "stars"], ["The second of the answers.", "4"]],
    ]
    found = from_sheets(sheets, "Excel", [], Choices(), Budget.of_visitor(1))
    assert found.beside == {"year": ["2001", ""], "stars": ["", "4"]}


ONE, TWO = "The first answer.", "The second answer."


@pytest.mark.parametrize(
    ("records", "cells"),
    [
        ([{"text": ONE}, {"text": None, "n": 1}, {"n": 2.5, "text": TWO}], ["", "2.5"]),
        ({"text": {"0": ONE, "1": TWO}, "n": {"1": True, "0": False}}, ["false", "true"]),
        ([{"text": ONE, "n": 1, "vector": [0.5, 2]}, {"text": TWO, "n": 2}], ["1", "2"]),
        ({"text": [ONE, TWO], "n": ["a", "b"]}, ["a", "b"]),
        ([{"n": 1, "posts": []}, {"n": 2, "posts": [{"text": ONE}, {"text": TWO}]}], ["2", "2"]),
    ],
)
def test_a_json_text_gets_the_fields_of_its_own_record(records, cells):
    corpus = read_files([("data.json", json.dumps(records).encode())])
    assert corpus.documents == [ONE, TWO]
    assert corpus.column_names == ["n"]
    assert corpus.column("n") == cells


@pytest.mark.parametrize("seed", range(5))
def test_a_part_equals_the_same_files_read_alone(seed):
    chance = random.Random(seed)
    words = ["Été", "dog.", "猫", "runs\n", "Far", "away!", "to", "sea"]
    texts = [" ".join(chance.choices(words, k=chance.randint(1, 9))) for _ in range(8)]
    files = [(f"{number}.txt", text.encode()) for number, text in enumerate(texts)]
    chosen = sorted(chance.sample(range(8), 4))
    part = read_files(files, Choices("utf-8")).part(chosen)
    alone = read_files([files[number] for number in chosen], Choices("utf-8"))
    assert vars(part.packed) == vars(alone.packed)
    assert part.origins == alone.origins


def test_a_part_of_a_table_keeps_its_cells_and_row_names():
    corpus = read_files([("note.txt", b"A plain note."), ("reviews.csv", REVIEWS)])
    part = corpus.part([2])
    assert part.column("shop") == ["west"]
    assert part.titles == [corpus.titles[2]]
    assert part.files == ["reviews.csv"]
    with pytest.raises(InputError, match="at least one"):
        corpus.part([])


def test_paragraphs_begin_at_line_breaks_and_at_documents():
    corpus = read_files([("a.txt", b"One. Two.\n\n* * *\n\nThree. Four."), ("b.txt", b"Five.")])
    assert corpus.packed.paragraph_firsts().tolist() == [0, 2, 4]
