import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

import explorer
from explorer import bundled
from explorer.operations import unit_rows
from explorer.projection import landmarks as by_landmarks
from explorer.text.passages import cut
from explorer.text.reading import read_files
from explorer.text.words import split_words
from explorer.views.sentences.analysis.passage_regions import (
    GroupAgreement,
    agreement,
    group_passages,
    nearest_passages,
)


def test_the_regions_of_the_sample_are_its_topics_and_are_named_by_their_own_words():
    corpus = bundled.sample("topics")
    passages = cut(corpus, "sentence")
    vectors = explorer.embed_sentences(corpus.lines)
    regions = group_passages(vectors, passages.word_counts(), corpus.packed.vocabulary)
    assert adjusted_rand_score(passages.documents, regions.wide.labels) > 0.8
    assert "dough" in regions.wide.names[regions.wide.labels[corpus.firsts[1] + 1]]
    for region, name in enumerate(regions.wide.names):
        members = np.flatnonzero(regions.wide.labels == region)
        assert set(name) <= set(split_words(" ".join(map(passages.text, members)))) - {"the", "a"}


def test_little_words_name_no_region_of_a_short_text_in_another_language():
    text = "Она и кошка пьют молоко. " * 110 + "Поезд уже подходит к станции. " * 110
    corpus = read_files([("a.txt", text.encode())])
    counts = cut(corpus, "sentence").word_counts()
    regions = group_passages(np.eye(2).repeat(110, axis=0), counts, corpus.packed.vocabulary)
    named = {word for name in regions.wide.names for word in name}
    assert named == {"кошка", "молоко", "поезд", "подходит", "станции"}


def test_a_worked_agreement_between_groups_and_nearest_passages():
    vectors = unit_rows(np.array([[1.0, 0], [9, 1], [0, 1], [1, 9]]))
    # The first two are each other's nearest, and so are the last two, which differ in group.
    assert agreement(vectors, np.array([0, 0, 0, 1])) == GroupAgreement(4, share=0.5, by_chance=0.5)


def test_the_nearest_leave_out_the_passage_itself_but_not_its_twin():
    vectors = unit_rows(np.array([[1.0, 0], [0, 1], [1, 0], [3, 4]]))
    assert nearest_passages(vectors, 0, 9) == [(2, 1), (3, pytest.approx(0.6)), (1, 0)]


def test_a_passage_is_placed_near_the_landmark_that_is_most_like_it(monkeypatch):
    monkeypatch.setattr(by_landmarks, "MOST_LANDMARKS", 50)
    monkeypatch.setattr(by_landmarks, "AT_ONCE", 64)
    rng = np.random.default_rng(0)
    vectors = unit_rows(rng.normal(size=(200, 8))).astype(np.float32)
    vectors[4] = vectors[0]
    landmarks = by_landmarks.choose_landmarks(vectors)
    assert landmarks.tolist() == [0, *range(8, 200, 4)]

    places = rng.random((len(landmarks), 2)).astype(np.float32)
    layout = by_landmarks.place_by_landmarks(vectors, landmarks, places)
    assert layout[landmarks] == pytest.approx(places)
    assert layout[4] == pytest.approx(layout[0])
    homes = places[(vectors @ vectors[landmarks].T).argmax(axis=1)]
    assert 0 < np.linalg.norm(layout - homes, axis=1).max() <= by_landmarks.FURTHEST_PULL
