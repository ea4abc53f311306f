import numpy as np
import pytest
from sklearn.manifold import trustworthiness

import explorer
from explorer import InputError, bundled, classroom
from explorer.text.reading import read_files
from explorer.views.headless import HeadlessPage
from explorer.views.layout import Refusal
from explorer.views.two_texts import comparing
from explorer.views.two_texts.analysis import twin_map
from explorer.views.two_texts.analysis.twin_map import align_vocabularies
from explorer.views.two_texts.choosing import choose_texts
from scripts.generate_diaries import GRAMMAR
from tests.views.harness import claim, page_after, says, view, words_of

PATH = "two-texts"
REVIEWS = """review,stars,author
"The soup was cold, and the soup was thin.",1,Ann
The bread was lovely and warm.,5,Bob
The soup was <b>lovely</b> and hot.,5,Ann
We waited an hour for the bread.,1,Cy
Nothing to say of the soup today.,3,Cy
"""


def files(**texts):
    return read_files([(name.replace("_", "."), text.encode()) for name, text in texts.items()])


def panels(figure, kind):
    return [panel for panel in figure.panels if panel.kind == kind]


def quotes(figure):
    return [panel.tables()[0].rows()[1:] for panel in panels(figure, "quotes")]


def rates(figure):
    return [panel.rate for panel in panels(figure, "quotes")]


def neighbours(figure):
    (lists,) = panels(figure, "rankings")
    return [{each.word for each in side.neighbours} for side in lists.sides]


def gap_between_its_dots(figure):
    """As a share of the map's length."""
    (dots,) = figure.panels
    in_a, in_b = dots.xy[dots.chosen]
    return np.linalg.norm(in_a - in_b) / 2


@claim(PATH, "Weather or computers")
def test_cloud(figure):
    in_a, in_b = neighbours(figure)
    assert len(in_a) == 10
    assert not in_a & in_b
    assert "use it differently" in figure.notice


@claim(PATH, "More often, but the same")
def test_fox(figure):
    in_a, in_b = rates(figure)
    assert in_a > 2 * in_b
    assert all(len(each & set(GRAMMAR["words"]["animal"])) >= 7 for each in neighbours(figure))
    assert "no clear difference" in figure.notice


@claim(PATH, "Too rare to tell")
def test_otter(figure):
    assert rates(figure)[1] == 0
    assert quotes(figure)[1] == []
    assert says(figure.notice, "too little", "in B")
    assert "vole" in figure.frame.stacks[1][0].labels


@claim(PATH, "One diary against itself")
def test_no_marks(figure):
    (bars,) = figure.panels
    assert 0 < max(word.score for word in bars.words) < bars.noise
    assert figure.notice.startswith("No word marks")


@claim(PATH, "Two very short texts")
def test_short_texts(figure):
    assert all(origin.words < 200 for origin in bundled.sample("topics").origins)
    assert not any(word.is_clear for word in figure.panels[0].words)
    assert "too small to tell" in figure.notice


@claim(PATH, "Deal one diary at random")
def test_no_shifts(figure):
    assert not any(row.is_clear for row in figure.panels[0].rows)
    assert figure.notice.startswith("No word shifts")


@claim(PATH, "The words that stay put")
def test_steadiest(figure):
    assert all(row.between >= 9 for row in figure.panels[0].rows)


@claim(PATH, "A word that travels")
def test_virus(figure):
    (dots,) = figure.panels
    near = [
        {dots.texts[dot] for dot in dots.near if dots.source_of[dot] == text} for text in (0, 1)
    ]
    assert near[0] <= set(GRAMMAR["words"]["illness"])
    assert near[1] <= {*GRAMMAR["words"]["fault"], *GRAMMAR["diaries"]["office"]["words"]["fault"]}
    assert gap_between_its_dots(figure) > 0.1


@claim(PATH, "A word that stays")
def test_cake(figure):
    assert gap_between_its_dots(figure) < 0.05


def test_the_ready_made_map_is_of_todays_vectors():
    choice = choose_texts(HeadlessPage({}))
    pair = comparing.pair_of(HeadlessPage({}), choice)
    points = align_vocabularies(pair, comparing.usage_of(HeadlessPage({}), choice, pair))
    (dots,) = view(PATH, view="map").panels
    assert len(dots.texts) == sum(map(len, bundled.diaries_map()))
    places = dict(zip(zip(dots.texts, dots.source_of, strict=True), dots.xy, strict=True))
    xy = [
        places[pair.words[row], text] for row, text in zip(points.rows, points.texts, strict=True)
    ]
    assert trustworthiness(points.unit, np.array(xy), n_neighbors=5) > 0.95


def test_a_word_that_stays_is_grey_and_one_that_shifts_has_two_colours_and_a_line():
    (dots,) = view(PATH, view="map").panels
    words = np.array(dots.texts)
    assert dots.colouring.groups[words == "cake"].tolist() == [2, 2]
    assert dots.colouring.groups[words == "virus"].tolist() == [0, 1]
    joined = [tuple(words[list(pair)]) for pair in dots.joined]
    assert ("virus", "virus") in joined
    assert ("cake", "cake") not in joined


def test_other_texts_get_a_map_of_their_own(monkeypatch):
    monkeypatch.setattr(twin_map, "MOST_WORDS", 30)
    figure = view(PATH, view="map", source="office", seed=7, word="the")
    (dots,) = figure.panels
    assert figure.settings["method"] == "tsne"
    assert dots.sources == ["A: office diary", "B: country diary"]
    assert dots.texts.count("the") == 2
    assert "not on this map" in view(PATH, view="map", source="office", seed=7, word="cake").notice


def test_two_uploads_are_compared_with_each_other_and_their_lines_name_their_files():
    first = files(ann_txt="The cat sat. A dog ran by.")
    second = files(bob_txt="One cat, two cats, no cat.")
    figure = explorer.figure("/two-texts?word=Cat", first, second_corpus=second)
    assert quotes(figure) == [
        [["The cat sat.", "ann.txt"]],
        [["One cat, two cats, no cat.", "bob.txt"]],
    ]
    assert rates(figure) == pytest.approx([10_000 / 7, 10_000 * 2 / 6])
    assert says(figure.notice, "cat", "once", "A", "twice", "B")
    assert "ann.txt and bob.txt" in figure.caption


def test_one_upload_opens_on_its_first_two_files_and_any_two_can_be_chosen():
    corpus = files(a_txt="A red cat.", b_txt="A blue cat.", c_txt="A green cat.")
    opening = quotes(view(PATH, corpus, word="cat"))
    assert opening == [[["A red cat.", "a.txt"]], [["A blue cat.", "b.txt"]]]
    chosen = quotes(view(PATH, corpus, word="cat", part_a="file-3", part_b="rest"))
    assert [[file for _, file in lines] for lines in chosen] == [["c.txt"], ["a.txt", "b.txt"]]


def test_a_table_is_split_by_a_column_and_its_lines_name_their_rows():
    figure = view(PATH, files(r_csv=REVIEWS), word="soup")
    assert [panel.title for panel in panels(figure, "quotes")] == [
        "A: stars = 1 (1 line)",
        "B: stars = 5 (1 line)",
    ]
    assert [lines[0][1] for lines in quotes(figure)] == ["r.csv, row 1", "r.csv, row 3"]
    by_author = view(PATH, files(r_csv=REVIEWS), word="soup", part_a="column2-1")
    assert [len(lines) for lines in quotes(by_author)] == [2, 1]
    assert "Ann" not in str(by_author.settings)


def test_the_same_text_in_other_files_is_divided_by_its_own_files():
    view(PATH, files(a_txt="A red cat.", b_txt="A blue cat."), word="cat")
    renamed = view(PATH, files(x_txt="A red cat.", y_txt="A blue cat."), word="cat")
    assert panels(renamed, "quotes")[0].title == "A: x.txt (1 line)"


def test_a_class_text_can_be_set_against_a_sample(monkeypatch):
    poem = files(poem_txt="The moon, the moon.")
    texts = classroom.ClassTexts({"class-poem": ("poem", poem)}, ids={}, problems=[])
    monkeypatch.setattr(classroom, "read_texts", lambda: texts)
    figure = view(PATH, source="class-poem", source_b="topics", word="moon")
    assert quotes(figure)[0] == [["The moon, the moon.", "poem.txt"]]
    assert "astronomy.txt" in {file for _, file in quotes(figure)[1]}


def test_a_file_of_the_second_upload_that_was_not_read_is_reported():
    second = files(b_txt="A blue cat.", empty_txt="")
    figure = explorer.figure("/two-texts", files(a_txt="A red cat."), second_corpus=second)
    assert "empty.txt was not read" in words_of(figure)


def test_an_address_that_needs_a_second_text_asks_for_it():
    with pytest.raises(InputError, match="second_corpus="):
        view(PATH, source_b="second")


def test_texts_that_overlap_are_said_to():
    figure = view(PATH, source="topics", part_a="all", part_b="file-1")
    lines = len(bundled.sample("topics").part([0]).lines)
    assert f"A and B share {lines} sentences" in words_of(figure)


@pytest.mark.parametrize(("tab", "needed"), [("shifts", 100), ("map", 20)])
def test_small_texts_are_said_to_be_too_small(tab, needed):
    with pytest.raises(InputError, match=rf"too small.*takes {needed} words"):
        view(PATH, view=tab, source="topics")


def test_a_text_that_cannot_be_divided_is_refused():
    with pytest.raises(InputError, match="B: second half is empty"):
        view(PATH, files(a_txt="Only one sentence."))


def test_a_word_that_neither_text_has_gets_near_spellings():
    with pytest.raises(Refusal, match="Neither text has") as refused:
        view(PATH, word="keybord")
    assert refused.value.message.buttons[0].changes == {"word": "keyboard"}


def test_the_pages_of_a_list_go_on_until_every_clear_word_is_shown():
    figure = view(PATH, view="shifts")
    rows = [row for frame in figure.frames for row in frame.panels[0].rows]
    clear = sum(row.is_clear for row in rows)
    assert f"{clear} shift clearly" in figure.notice
    assert clear <= len(rows) < clear + 10
    assert all(row.is_clear for row in rows[:clear])
    assert {row.word for row in rows[:15]}.isdisjoint({"we", "and", "of", "by", "the"})


def test_the_middle_shows_the_words_beside_it_on_request_or_if_it_has_no_neighbours():
    figure = view(PATH, company="collocates")
    in_a, in_b = (set(bars.labels) for bars in figure.frame.stacks[1])
    assert "wild" in in_a - in_b
    assert says(figure.notice, "no word", "in common")
    rare = view(PATH, files(a_txt="A red cat. A red cat.", b_txt="A blue cat."), word="cat")
    assert "red" in rare.frame.stacks[1][0].labels


def test_lines_with_a_new_phrase_come_before_those_that_repeat_one():
    lines = ["One red cat sat.", "A red cat sat up.", "My blue cat ran."]
    figure = view(PATH, files(a_txt=" ".join(lines), b_txt="A cat."), word="cat")
    assert [line for line, _ in quotes(figure)[0]] == [lines[0], lines[2], lines[1]]


def test_large_texts_go_to_a_worker_and_give_the_same(monkeypatch):
    parameters = {"view": "shifts", "source": "office", "source_b": "office"}
    usual = view(PATH, **parameters).tables
    explorer.cache.shared.clear()
    monkeypatch.setattr(comparing, "QUICK_WORDS", 0)
    assert view(PATH, **parameters).tables == usual


def test_the_samples_are_called_toys_and_the_upload_boxes_are_on_offer():
    assert "The diaries are toys" in words_of(view(PATH))
    parts = page_after(PATH).layout.popovers["Upload"]
    assert [part.name for part in parts[1:]] == ["text boxes", "reading options", "second text box"]


@pytest.mark.parametrize(
    "address",
    [
        "/text",
        "/map?word=violin&method=pca",
        "/ngrams?context=old+violin",
        "/ngrams?view=surprise",
        "/tokens",
        "/sentences?view=search&query=violin",
        "/masks",
        "/transformer?view=senses&word=violin",
    ],
)
def test_every_page_that_quotes_a_line_names_its_file(address):
    corpus = files(
        song_txt="She tuned her old violin before the long concert. The violin sang all night.",
        stew_txt="He stirred the soup. It needed salt and more time on the stove.",
    )
    figure = explorer.figure(address, corpus)
    assert "song.txt" in words_of(figure) + str(figure.tables)
