import csv
import io

import numpy as np
import pytest

import explorer
from explorer import InputError, bundled
from explorer.embeddings.files import read_vectors
from explorer.models.hub import files
from explorer.models.hub.sentence_encoder import ENCODERS
from explorer.text.cell_values import as_scale
from explorer.text.reading import read_files
from explorer.views import spec
from explorer.views.headless import ImpatientPage
from explorer.views.layout import Button, Download, ProgressBar
from explorer.views.sentences import controls
from explorer.views.sentences.colours import by_category, by_size
from tests.views.harness import claim, page_after, says, view, words_of

ENCODER = controls.ENGLISH_ENCODER
REVIEWS = b"""review,stars,file
The soup was hot and the bread was fresh.,5,north
qzxv,4,north
=SUM(A1) is what the doctor wrote.,1,south
"The train was late. We missed the concert.",,north
"""


@pytest.fixture(scope="module")
def reviews():
    return read_files([("reviews.csv", REVIEWS)])


@pytest.fixture
def tiny_encoder(monkeypatch, hub_folder):
    monkeypatch.setitem(ENCODERS, ENCODER, str(hub_folder("bert")))


def found(figure, column):
    """What one search found, without the question above it."""
    return figure.panels[-1].lists[column].texts[1:]


def handed_over(figure):
    return ["".join(text.pieces) for text in figure.panels[-1].lists[0].texts[:-1]]


def downloads(page):
    return {part.file_name: part.content() for part in page.layout.parts if type(part) is Download}


@claim("sentences", "Colour by file")
def test_most_sentences_lie_next_to_one_of_their_own_file(figure):
    panel = figure.panels[0]
    distances = np.linalg.norm(panel.xy[:, None] - panel.xy, axis=2)
    np.fill_diagonal(distances, np.inf)
    assert len(set(panel.colouring.colours)) == 12
    assert (panel.colouring.groups[distances.argmin(axis=1)] == panel.colouring.groups).mean() > 0.8
    assert says(figure.notice, "random", "8%")


@claim("sentences", "A sentence between topics")
def test_a_sentence_on_wind_and_tide_is_nearest_to_the_weather(figure):
    panel = figure.panels[0]
    names = [panel.sources[file] for file in panel.source_of]
    assert names[panel.chosen[0]] == "ocean.txt"
    assert [names[dot] for dot in panel.near].count("weather.txt") >= 3


@claim("sentences", "Share no word")
def test_only_word_vectors_find_the_court(figure):
    assert found(figure, 0) == []
    assert all("court.txt" in text.heading for text in found(figure, 1))
    assert "never says" in figure.notice


@claim("sentences", "A word with no vector")
def test_only_keywords_find_a_rare_word(figure):
    assert "kneads" in found(figure, 0)[0].pieces
    assert found(figure, 1) == []
    assert figure.panels[0].lists[1].texts[0].unknown == [0]


@claim("sentences", "Dog bites man")
def test_word_order_changes_no_score(figure):
    for column in (0, 1):
        first, second = found(figure, column)[:2]
        assert first.score == pytest.approx(second.score, abs=1e-6)
    assert says(figure.notice, "Keywords", "word vectors", "wrong", "same score")


@claim("sentences", "Say “not”")
def test_a_negation_finds_its_opposite(figure):
    for column in (0, 1):
        assert "".join(found(figure, column)[0].pieces) == "The film was good."


def test_the_paraphrase_shares_no_word_and_only_word_vectors_find_it():
    figure = view("sentences", view="cases")
    assert not any(text.is_lit for text in found(figure, 0))
    assert found(figure, 1)[0].is_lit


@claim("sentences", "Swap the dog and the man")
def test_swapped_words_pool_to_the_same_vector(figure):
    usual, swapped = view("sentences", view="pooling").panels[0], figure.panels[0]
    assert usual.tokens != swapped.tokens
    assert swapped.unit == pytest.approx(usual.unit, abs=1e-6)
    assert swapped.weights @ swapped.vectors == pytest.approx(swapped.mean, abs=1e-6)


@claim("sentences", "Add a “not”")
def test_not_weighs_little(figure):
    panel = figure.panels[0]
    assert panel.weights[panel.tokens.index("not")] < 0.2


@claim("sentences", "Passages too small")
def test_a_small_passage_loses_what_it_refers_to(figure):
    (passage,) = handed_over(figure)
    assert passage.startswith("It ")
    assert "Gravity" not in passage


@claim("sentences", "Large enough")
def test_a_larger_passage_keeps_it(figure):
    assert "Gravity holds all of this together. It keeps" in handed_over(figure)[0]


@claim("sentences", "Ask what the text never says")
def test_passages_are_handed_over_however_poor(figure):
    assert "rome" not in bundled.sample("topics").counts
    assert len(handed_over(figure)) == 3
    line = figure.panels[0]
    assert line.scores[line.picked].tolist() == sorted(line.scores, reverse=True)[:3]


def test_the_opening_views_need_no_job_and_no_open_model(monkeypatch):
    monkeypatch.setattr(files, "find", lambda name: pytest.fail(f"{name} was looked for"))
    for each in spec.load("sentences").views:
        page = ImpatientPage({"view": each.id})
        assert spec.load("sentences").run(page).panels
        assert not any(isinstance(part, ProgressBar) for part in page.layout.parts)


def test_a_table_opens_as_its_rows_and_is_coloured_by_any_column(reviews):
    figure = view("sentences", reviews, colour="column:stars")
    panel = figure.panels[0]
    assert [panel.colouring.names[group] for group in panel.colouring.groups] == [
        "5",
        "1",
        "(blank)",
    ]
    assert panel.colouring.ordered
    assert says(words_of(figure), "want of", "vector", "1 row")
    panel = view("sentences", reviews, colour="column:file", unit="sentence").panels[0]
    assert [panel.colouring.names[g] for g in panel.colouring.groups] == [
        "north",
        "south",
        "north",
        "north",
    ]
    assert view("sentences", reviews, colour="place").panels[0].colouring.groups.tolist() == [
        0,
        4,
        6,
    ]


def test_many_values_share_colours():
    prices = [*(f"${n},000" for n in range(1, 22)), "n/a"]
    names = by_size("price", prices, as_scale(prices)).names
    assert (names[0], *names[4:]) == ("$1,000 to $4,000", "$17,000 to $21,000", "(blank, or other)")
    colouring = by_category("c", [*map(str, range(20)), "19", ""])
    assert colouring.names[-2:] == ["2 others", "(blank)"]
    assert colouring.names[colouring.groups[19]] == "19"


def test_a_selection_is_exported_whole_with_its_cells_and_no_formula(reviews):
    panel = view("sentences", reviews).panels[0]
    x, y = panel.xy[1]
    box = f"{x - 0.01},{y - 0.01},{x + 0.01},{y + 0.01}"
    page = page_after("sentences", reviews, box=f"{box},{panel.stamp}")
    (row,) = csv.DictReader(io.StringIO(downloads(page)["selection.csv"].decode("utf-8-sig")))
    assert row["text"] == "'=SUM(A1) is what the doctor wrote."
    assert (row["source"], row["stars"], row["file"]) == ("reviews.csv, row 3", "1", "south")
    assert "holds 1 row." in view("sentences", reviews, box=f"{box},{panel.stamp}").notice
    stale = view("sentences", reviews, box=f"{box},{panel.stamp}", unit="sentence")
    assert "The dots have moved" in words_of(stale)


def test_the_exported_vectors_are_those_of_embed_sentences():
    lines = bundled.sample("topics").lines
    saved = downloads(page_after("sentences", method="pca"))
    projector = read_vectors(saved["vectors.tsv"], saved["metadata.tsv"])
    assert projector.vectors.words == list(lines)
    assert projector.labels["source"][0] == "astronomy.txt"
    for each in (
        projector,
        read_vectors(saved["passages.txt"]),
        read_vectors(saved["passages.bin"]),
    ):
        assert each.vectors.matrix == pytest.approx(explorer.embed_sentences(lines), abs=1e-6)


@pytest.mark.parametrize(
    ("limit", "most", "parameters"),
    [
        ("MOST_ON_A_MAP", 20, {"view": "map"}),
        ("MOST_SEARCHED", 20, {"view": "search"}),
        ("MOST_WORDS_ENCODED", 310, {"view": "search", "encoder": ENCODER}),
    ],
)
def test_beyond_a_limit_a_part_is_used_and_the_page_says_so(
    monkeypatch, tiny_encoder, limit, most, parameters
):
    monkeypatch.setattr(controls, limit, most)
    corpus = read_files([("a.txt", " ".join([*bundled.sample("topics").lines, limit]).encode())])
    figure = view("sentences", corpus, method="pca", **parameters)
    assert "only 20 of the 110 sentences, evenly spread" in words_of(figure)


@pytest.mark.parametrize("tab", ["map", "search", "cases", "pooling", "retrieval"])
def test_every_view_works_with_an_encoder(tiny_encoder, tab):
    corpus = read_files([("a.txt", b"the cat sat\n\non the mat\n\nthe end")])
    figure = view("sentences", corpus, view=tab, encoder=ENCODER, text="the cat sat")
    assert ENCODER in figure.caption
    without = view("sentences", corpus, view=tab, text="the cat sat")
    assert ENCODER not in without.caption
    assert figure.tables != without.tables


def test_word_vectors_stand_in_while_the_encoder_works(tiny_encoder):
    page = ImpatientPage({"encoder": ENCODER, "unit": "document"})
    figure = spec.load("sentences").run(page)
    assert [part.doing for part in page.layout.above] == ["Encoding 12 files"]
    assert ENCODER not in figure.caption


def test_without_the_extra_the_page_says_so_and_still_searches(monkeypatch):
    def refuse():
        raise InputError("Open models need an extra.")

    monkeypatch.setattr(files, "require_extra", refuse)
    figure = view("sentences", view="search", encoder=ENCODER)
    assert figure.messages[0].text == "Open models need an extra."
    assert len(found(figure, 1)) == 4


def test_a_text_in_another_language_is_searched_by_its_own_vectors():
    corpus = read_files([("a.txt", ("Кошка пьёт молоко. Поезд идёт быстро. " * 20).encode())])
    figure = view("sentences", corpus, view="search", query="кошка")
    assert "trained on the text" in figure.caption
    assert "".join(found(figure, 1)[0].pieces) == "Кошка пьёт молоко."


@pytest.mark.parametrize("tab", ["search", "retrieval"])
def test_a_name_that_the_bundled_vectors_lack_leads_to_the_texts_own(monkeypatch, tab):
    monkeypatch.setattr(controls, "SMALL_TEXT", 10)
    corpus = read_files([("a.txt", b"Wickham left the town at night. " * 5)])
    (message,) = page_after("sentences", corpus, view=tab, query="Wickham qzxv left").layout.above
    assert message.sentence.text.endswith("do not know wickham.")
    assert message.buttons[0].changes == {"space": "own"}


def test_a_long_sentence_is_pooled_as_far_as_there_is_room_and_the_page_says_so():
    figure = view("sentences", view="pooling", text="one dog " * 30)
    assert len(figure.panels[0].tokens) <= 14
    assert "only the opening is pooled" in words_of(figure)


@pytest.mark.parametrize("heading", ["id", "price"])
def test_a_row_keeps_its_own_value_where_its_colour_gathers_several(heading):
    rows = [f"The soup was hot and the bread was fresh {n} times.,r{n}x,{3 * n}" for n in range(40)]
    corpus = read_files([("shop.csv", "\n".join(["review,id,price", *rows]).encode())])
    headings, *table = view("sentences", corpus, colour=f"column:{heading}").tables[0]
    assert [row[headings.index(heading)] for row in table] == list(corpus.column(heading))


@pytest.mark.parametrize("tab", ["search", "cases"])
def test_without_an_encoder_no_column_is_empty(tab):
    assert [bool(each.texts) for each in view("sentences", view=tab).panels[0].lists] == [True] * 2


def test_the_search_goes_on_in_pages_and_the_map_lights_the_same_hits():
    page = page_after("sentences", view="search")
    (button,) = (part for part in page.layout.parts if isinstance(part, Button))
    frames = view("sentences", view="search").frames
    hits = [text for frame in frames for text in frame.panels[0].lists[1].texts[1:]]
    assert len(hits) == 20

    (dots,) = view("sentences", query=button.changes["query"], hits=30).panels
    assert (dots.chosen, dots.lit) == ([], dots.near)
    assert [score for _, score in dots.neighbours[:20]] == pytest.approx([h.score for h in hits])
    assert dots.texts[dots.lit[0]] == "".join(hits[0].pieces).strip()


def test_the_hits_stay_lit_when_one_is_chosen():
    (lit,) = view("sentences", query="doctor").panels
    (dots,) = view("sentences", query="doctor", passage=lit.numbers[lit.lit[1]]).panels
    assert (dots.chosen, dots.lit) == ([lit.lit[1]], lit.lit)


@pytest.mark.parametrize(
    ("query", "by", "count"),
    [
        ("kneads", "keywords", 1),
        ("kneads", "meaning", 0),
        ("?", "keywords", 0),
        ("?", "meaning", 0),
    ],
)
def test_only_what_a_search_finds_is_lit_and_the_map_says_if_that_is_nothing(query, by, count):
    figure = view("sentences", query=query, by=by)
    assert len(figure.panels[0].lit) == count
    assert bool(figure.messages) == (count == 0)


def test_an_encoder_lights_its_own_hits(tiny_encoder):
    corpus = read_files([("a.txt", b"The cat sat. The dog ran. The cat ran.")])
    (dots,) = view("sentences", corpus, encoder=ENCODER, query="The dog ran.").panels
    assert dots.neighbours[0] == ("The dog ran.", pytest.approx(1, abs=1e-4))
