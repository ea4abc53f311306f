"""What a search finds, and what it says of that."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from explorer.finder.entries import Entry
from explorer.finder.matching import Finder
from explorer.ui.server.finding import app_index
from explorer.views import spec

SETS = tomllib.loads(Path(__file__).with_name("queries.toml").read_text(encoding="utf-8"))
QUERIES = {query: places for each in SETS.values() for query, places in each.items()}


def search(query):
    return app_index().finder.search(query)


def places_of(entry):
    if entry.kind == "lesson":
        return {f"lesson {entry.values['lesson']}"}
    return {entry.path, f"{entry.path} {spec.load(entry.path).view_at(entry.values).id}"}


def is_answered(query, among):
    hits, wanted = search(query).hits, set(QUERIES[query])
    return any(places_of(hit) & wanted for hit in hits[:among]) if wanted else not hits


def test_what_people_type_is_answered_among_the_first_three_and_nearly_always_first():
    assert [query for query in QUERIES if not is_answered(query, among=3)] == []
    assert sum(is_answered(query, among=1) for query in QUERIES) >= 0.95 * len(QUERIES)


def test_every_view_is_found_first_by_its_own_question():
    views = [(path, view) for path in spec.paths() for view in spec.load(path).views]
    lost = [
        view.question
        for path, view in views
        if not any(f"{path} {view.id}" in places_of(hit) for hit in search(view.question).hits[:1])
    ]
    assert lost == []


@pytest.mark.parametrize(
    "spellings",
    [
        ("t-SNE", "tsne", "T SNE"),
        ("nearest neighbours", "Nearest neighbors"),
        ("tokenisation", "tokenization"),
        ("softmax", "soft max", "ｓｏｆｔｍａｘ"),
        ("positional encoding", "positonal encodng", "what is a positional encoding?"),
    ],
)
def test_other_spellings_find_the_same(spellings):
    first, *others = (search(each).hits[:3] for each in spellings)
    assert first
    assert all(each == first for each in others)


def test_a_mended_word_and_a_word_that_nothing_has_are_reported():
    found = search("zyxwv atention")
    assert found.hits[0].name == "Attention"
    assert (found.corrected, found.unknown) == ({"atention": "attention"}, ["zyxwv"])


@pytest.mark.parametrize("query", ["layernorm", "layer norm", "layer normalization"])
def test_a_view_and_its_term_are_both_found_however_each_spells_the_name(query):
    found = {(hit.kind, hit.name) for hit in search(query).hits[:2]}
    assert found == {("view", "Layer norm"), ("term", "Layer norm")}


def test_the_beginning_of_a_word_is_enough():
    assert search("perpl").hits[0].name == "Perplexity"


@pytest.mark.parametrize("query", ["", "?!", "注意", "\0", "x" * 100_000, "diffusion models"])
def test_what_is_not_here_finds_nothing(query):
    assert search(query).hits == []


def test_a_name_counts_for_more_than_a_mention_and_any_script_will_do():
    mention = Entry("view", "Других", "Здесь есть внимание", "", {}, "", "")
    named = Entry("view", "Внимание", "", "", {}, "", "")
    assert Finder([mention, named]).search("ВНИМАНИЕ").hits == [named, mention]


def test_searching_imports_no_view():
    code = """
import sys
from explorer.finder.listing import Index
from explorer.views import spec
assert "positions" in Index({"All": spec.paths()}, {}).page("rope").markup
views = [view for path in spec.paths() for view in spec.load(path).views]
modules = {"explorer.views." + view.function.partition(":")[0] for view in views}
print(sorted({*modules, "torch", "streamlit", "altair"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
