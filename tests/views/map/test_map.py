"""The map itself, and the vectors that all of its page's views work on."""

import re

import numpy as np
import pytest

from explorer import InputError
from explorer.analysis import map_regions
from explorer.arrays import top_k
from explorer.embeddings.files import read_vectors
from explorer.figures.packing import pack
from explorer.projection.orientation import turn_to_match
from explorer.text.reading import read_files
from explorer.views import spec
from explorer.views.headless import ImpatientPage
from explorer.views.layout import Control, Message, ProgressBar
from explorer.views.map import outline
from explorer.views.page import UploadedVectors
from tests.views.harness import claim, page_after, says, view, words_of

PARAGRAPH = (
    "The violinist tuned her violin while the rain fell on Zorbville. Her brother made soup, and "
    "the cat slept beside the warm stove until the concert began."
)


def text_of(content):
    return read_files([("a.txt", content.encode())])


@claim("map", "Days of the week")
def test_the_other_days_are_a_weekdays_neighbours(figure):
    days = {"monday", "wednesday", "thursday", "friday", "saturday", "sunday"}
    assert days <= set(dict(figure.panels[0].neighbours))


@claim("map", "The same vectors, by PCA")
def test_pca_keeps_the_list_but_not_the_nearest_dots(figure):
    (panel,) = figure.panels
    order = np.linalg.norm(panel.xy - panel.xy[panel.texts.index("violin")], axis=1).argsort()
    assert sum(panel.texts[i] in dict(panel.neighbours) for i in order[1:11]) < 5
    assert view("map", word="violin", method="umap").panels[0].neighbours == panel.neighbours


def share_kept(figure):
    return int(re.search(r"keeps (\d+)% of true neighbours", figure.notice)[1])


@claim("map", "The worst of the three")
def test_pca_keeps_few_neighbours(figure):
    assert share_kept(figure) < 10 < share_kept(view("map", view="trust", method="umap"))


@claim("map", "The best of the three")
def test_tsne_keeps_the_most_neighbours_but_not_half(figure):
    assert share_kept(view("map", view="trust", method="umap")) < share_kept(figure) < 50


@claim("map", "A transformer's vectors")
def test_a_transformers_table_can_be_downloaded(figure):
    assert "tiny-gpt's tokens" in words_of(figure)
    downloads = page_after("map", **figure.settings).layout.below[-4:]
    text, binary = (read_vectors(each.content()).vectors for each in downloads[:2])
    vectors, labels = (each.content().splitlines() for each in downloads[2:])
    assert text.words == binary.words
    assert len(vectors) == len(labels) == len(text.words) > 1000


@claim("map", "Follow a dog")
def test_a_dog_ends_among_animals(figure):
    start, end = (figure.frames[step].stacks[0][0] for step in (0, -1))
    assert start.words == end.words
    assert end.words[0] == end.chosen == "dog"
    assert start.cosines[0] < 0.4 < end.cosines[0]
    assert end.groups[end.nearest[0]] == 0
    animals = {"cat", "squirrel", "frog", "elephant", "bird", "rabbit", "bunny", "bear", "puppy"}
    assert animals & set(end.words[1:6])


def test_an_upload_is_replayed_and_each_sentence_counts_what_is_drawn(two_topics):
    figure = view("map", two_topics, view="replay", follow="zebrax")
    assert figure.frames[0].label == "Before training"
    assert str(figure.frames[-1].notice).startswith("Training is over.")
    for frame in figure.frames:
        (panel,) = frame.stacks[0]
        count = len(panel.words)
        at_home = int((panel.groups[panel.nearest] == panel.groups).sum())
        amount = {0: "none", count: "all"}.get(at_home, at_home)
        assert f"For {amount} of these {count} words" in str(frame.notice)


def test_the_regions_are_named_by_topics_and_the_narrow_ones_lie_within_the_wide():
    wide, narrow = view("map").panels[0].levels
    assert len(narrow.names) > 3 * len(wide.names) > 100
    assert not re.search(r"\d|\bthe\b", " ".join(wide.names))
    for topic in ["software", "disease", "army"]:
        assert any(topic in name for name in wide.names)
    assert len(set(zip(narrow.regions, wide.regions, strict=True))) == len(set(narrow.regions))


@pytest.mark.parametrize("address", [{}, {"model": "cbow"}, {"method": "tsne"}, {"size": 30_000}])
def test_every_dot_is_in_the_frame_and_the_far_islands_do_not_shrink_the_rest(address):
    (panel,) = view("map", **address).panels
    assert (abs(panel.xy) <= np.array(panel.extent) + 1e-4).all()
    low, high = np.percentile(panel.xy[:, 1], [2, 98])
    assert high - low > 0.7 * 2 * panel.extent[1]


@pytest.mark.parametrize("model", ["skipgram", "cbow", "fasttext"])
def test_most_dots_stand_among_dots_of_their_own_region(model):
    (panel,) = view("map", model=model).panels
    squares = ((panel.xy[::10, None] - panel.xy) ** 2).sum(axis=2)
    regions = panel.levels[0].regions
    assert (regions[top_k(-squares, 11)] == regions[::10, None]).mean() > 0.62


def test_a_shadow_is_not_stretched():
    assert view("map", method="pca").panels[0].stretch == 1 < view("map").panels[0].stretch


def test_another_word_moves_no_dot_and_works_out_no_region_or_outline_again(monkeypatch):
    before = view("map", word="river").panels[0]
    monkeypatch.delattr(map_regions, "k_means")
    monkeypatch.delattr(outline, "way_up")
    figure = view("map", word="oboe")
    np.testing.assert_array_equal(figure.panels[0].xy[:5_000], before.xy[:5_000])
    assert len(pack(figure).envelope) < 170_000


@pytest.mark.parametrize("change", [{"model": "cbow"}, {"method": "tsne"}, {"method": "pca"}])
def test_another_map_of_the_same_words_lies_the_same_way_up_with_the_same_colours(change):
    usual, other = view("map").panels[0], view("map", **change).panels[0]
    assert other.texts[:5_000] == usual.texts[:5_000]
    turn = turn_to_match(other.xy[:5_000], usual.xy[:5_000])
    np.testing.assert_allclose(turn, np.eye(2), atol=0.15)
    assert other.colouring.colours == usual.colouring.colours
    assert (other.colouring.groups[:5_000] == usual.colouring.groups[:5_000]).mean() > 0.5


def test_the_map_lists_true_neighbours_and_draws_a_rare_word_on_request(skipgram):
    (panel,) = view("map", word="Oboe").panels
    assert skipgram.row("oboe") > 5_000
    assert panel.neighbours == skipgram.neighbours("oboe")
    assert {"oboe", *dict(panel.neighbours)} <= set(panel.texts)


def test_an_unknown_word_gets_near_spellings_and_the_map_stays():
    (message,) = page_after("map", word="elefant").layout.above
    assert isinstance(message, Message)
    assert "elefant is not among the 30,000 words" in message.sentence.text
    assert {"word": "elephant"} in [button.changes for button in message.buttons]
    assert len(view("map", word="elefant").panels[0].texts) == 5_000


def test_another_seed_shows_pca_at_once_and_then_the_new_layout():
    address = {"method": "tsne", "seed": "1", "around": "40"}
    page = ImpatientPage(address)
    first = spec.load("map").run(page).panels[0].xy
    (progress,) = (part for part in page.layout.above if isinstance(part, ProgressBar))
    assert says(progress.doing, "PCA", "while", "t-SNE")
    np.testing.assert_array_equal(first, view("map", method="pca", around=40).panels[0].xy)
    assert not np.allclose(view("map", **address).panels[0].xy, first)
    assert not any(
        isinstance(part, ProgressBar) for part in page_after("map", **address).layout.parts
    )


def test_an_upload_is_trained_on_and_its_lines_are_quoted(two_topics, two_topics_text, topics):
    figure = view("map", two_topics, method="pca", word="zebrax")
    assert set(dict(figure.panels[0].neighbours[:4])) == set(topics["animal"][1:])
    assert f"zebrax occurs {two_topics_text.count('zebrax')} times" in words_of(figure)
    assert "<mark>zebrax</mark>" in figure.notes[-1].markup


def test_a_paragraph_opens_in_the_bundled_space(skipgram):
    figure = view("map", text_of(PARAGRAPH), word="violin")
    assert figure.panels[0].neighbours[0] == skipgram.neighbours("violin")[0]
    assert len(figure.panels[0].texts) < 40
    assert "lack zorbville" in words_of(figure)
    assert "memorise" in words_of(view("map", text_of(PARAGRAPH), method="pca", space="own"))


@pytest.mark.parametrize("kind", range(2), ids=["text", "binary"])
def test_a_download_holds_the_vectors_that_are_shown(kind):
    download = page_after("map", view="files", model="tiny-gpt").layout.below[-4 + kind]
    listed = view("map", model="tiny-gpt", method="pca").panels[0].neighbours
    read_back = read_vectors(download.content()).vectors.neighbours("dog")
    assert dict(read_back) == pytest.approx(dict(listed))


def with_file(content, **address):
    """The page with a vector file loaded. It starts no job."""
    file = UploadedVectors("mine.txt", content, read_vectors(content.encode()))
    page = ImpatientPage({"model": "file", **address}, uploaded_vectors=file)
    return page, spec.load("map").run(page)


def control(page, name):
    controls = (part for part in page.layout.parts if isinstance(part, Control))
    return next(each for each in controls if each.param.name == name)


@pytest.mark.parametrize("method", ["tsne", "umap"])
def test_a_map_that_is_still_pca_is_captioned_as_pca(method):
    page = ImpatientPage({"method": method, "seed": "1", "size": "30000"})
    pending = spec.load("map").run(page)
    by_pca = view("map", method="pca", size=30000)
    assert (pending.settings, pending.caption) == (by_pca.settings, by_pca.caption)
    assert (pending.tables, pending.notes) == (by_pca.tables, by_pca.notes)
    assert (control(page, "method").value, control(page, "seed").value) == (method, 1)


def test_too_few_words_for_umap_are_said_to_be_drawn_by_pca():
    figure = view("map", only="cat Cat dog horse cow", seed="nonsense")
    assert figure.settings["method"] == "pca"
    assert "4 words projected afresh" in words_of(figure)
    assert says(words_of(figure), "PCA", "UMAP", "5")
    assert "commonest" not in words_of(figure)


@pytest.mark.parametrize(
    ("address", "measure"),
    [({}, "cosine"), ({"metric": "euclidean", "only": "violin cello cat dog"}, "distance")],
)
def test_the_table_holds_every_listed_neighbour_even_off_the_map(address, measure):
    figure = view("map", word="violin", method="pca", **address)
    (panel,) = figure.panels
    headings, *rows = figure.tables[0]
    assert headings == ["word", "uses", "x", "y", "group", "neighbour rank", measure]
    ranked = sorted((rank, word, value) for word, *_, rank, value in rows if rank)
    assert [(word, value) for _, word, value in ranked] == panel.neighbours
    assert [word for word, _, x, *_ in rows if x != ""] == panel.texts


@pytest.mark.parametrize("model", ["skipgram", "cbow", "fasttext", "tiny-gpt"])
def test_the_small_print_counts_the_dots_that_are_drawn(model):
    figure = view("map", model=model, method="pca", size=500)
    pattern = r"Drawn: the (\w+) 500 of [\d,]+ words, and (\d+) more"
    which, added = re.search(pattern, words_of(figure)).groups()
    assert 500 + int(added) == len(figure.panels[0].texts)
    assert which == ("first" if model == "tiny-gpt" else "commonest")


def test_a_word_from_outside_the_text_is_given_no_rank_in_it():
    figure = view("map", text_of(PARAGRAPH), word="cello", colour="frequency")
    groups = {word: group for word, _, _, _, group, *_ in figure.tables[0][1:]}
    assert groups["cello"] == "not in the text"
    assert groups["violin"].startswith("ranks 1 to")
    assert says(words_of(figure), "cello", "not occur")
    assert "Clusters" not in words_of(figure)


def test_other_vectors_keep_the_isolated_words_and_any_colouring_that_they_share():
    assert set(control(page_after("map"), "model").resets) == {"camera", "cluster"}
    page, figure = with_file("cat 1 0\ndog 1 1\nsun 0 1\n", colour="frequency")
    assert "colour" in control(page, "model").resets
    assert figure.panels[0].colouring.title == "Order in the table"


def test_a_small_file_is_described_in_its_own_units():
    _, figure = with_file("cat 1 0\ndog 1 1\nsun 0 1\n", view="files")
    assert "mine.txt, as" in words_of(figure)
    assert figure.maths[0].source.endswith(r"= 24 \text{ bytes}")
    with pytest.raises(InputError, match="No vector file is loaded"):
        view("map", model="file")


def test_an_analogy_reads_a_phrase_that_a_file_holds_and_may_land_on_a_word():
    corners = "usa 1 1 1\nnew_york 1 -1 1\nfrance -1 1 1\nparis -1 -1 1\n"
    _, figure = with_file(corners, view="analogy", a="usa", b="New York", c="france")
    assert says(figure.notice, "new_york − usa + france", "same way", "paris")


@pytest.mark.parametrize("model", ["skipgram", "cbow", "fasttext", "tiny-gpt"])
def test_the_trust_sentence_counts_what_the_close_up_shows(model):
    words = view("map", model=model, method="pca", size=500).panels[0].texts
    for word in np.random.default_rng(0).choice(words, 3):
        figure = view("map", view="trust", model=model, method="pca", size=500, word=word)
        _, kept, false, lost, _ = figure.panels[0].dots
        assert f"Of the 10 dots nearest to {word}, {len(kept.labels)} " in figure.notice
        assert len(false.labels) == len(lost.labels) == 10 - len(kept.labels)
        listed = [(row[0], row[2]) for row in figure.panels[1].rows]
        assert listed == list(zip(false.labels, lost.labels, strict=True))


def test_a_faithful_map_is_not_said_to_have_false_neighbours():
    flat = "a 1 0\nb 2 0\nc 4 1\nd 9 5\n"
    _, figure = with_file(flat, view="trust", metric="euclidean", word="a")
    assert says(figure.notice, "to a", "true neighbour", "PCA")
    assert figure.panels[0].title == "Close up: no false neighbours"
