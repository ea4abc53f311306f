import numpy as np
import pytest

from explorer import bundled
from explorer.analysis.sentence_embedding import pool_tokens
from explorer.counts.bm25 import index_keywords
from explorer.embeddings.averaging import make_averager
from explorer.models.hub.sentence_encoder import load_encoder
from explorer.steps import finish
from explorer.text.passages import cut
from explorer.text.reading import read_files
from explorer.text.words import split_words
from explorer.views.sentences.analysis.passage_search import (
    average_passages,
    best_of,
    search_averages,
    search_encoded,
    search_keywords,
)

QUESTIONS = {
    "astronomy": "the comets in a nebula",
    "baking": "a pizza with cheese",
    "banking": "the currency of finance",
    "computers": "the hardware of a laptop",
    "court": "an attorney in a lawsuit",
    "football": "the soccer championship",
    "garden": "the shrubs and vegetables",
    "medicine": "a physician for the sick",
    "ocean": "the dolphins and squid",
    "orchestra": "an opera with a choir",
    "railway": "a commuter on the subway",
    "weather": "a hurricane or a tornado",
}
FUNCTION_WORDS = {"the", "a", "an", "in", "with", "of", "and", "for", "on", "or"}


@pytest.fixture(scope="module")
def both_searches(skipgram):
    averager = make_averager(skipgram)

    def search(passages, question):
        keywords = index_keywords(passages.word_counts(), passages.corpus.packed.vocabulary)
        averages = average_passages(averager, passages)
        return (
            search_keywords(keywords, passages, question, 3),
            search_averages(averager, averages, passages, question, 3),
        )

    return search


def test_questions_that_share_no_content_word_are_answered_by_meaning_and_not_by_keywords(
    both_searches,
):
    corpus = bundled.sample("topics")
    passages = cut(corpus, "sentence")
    lucky = 0
    for topic, question in QUESTIONS.items():
        content = [word for word in split_words(question) if word not in FUNCTION_WORDS]
        assert set(content).isdisjoint(split_words(corpus.documents[corpus.titles.index(topic)]))
        keywords, averages = both_searches(passages, question)
        assert passages.source(averages.matches[0].passage) == f"{topic}.txt"
        lucky += passages.source(keywords.matches[0].passage) == f"{topic}.txt"
        assert both_searches(passages, " ".join(content))[0].matches == []
    assert lucky <= 2  # A guess would be right once in twelve.


@pytest.mark.parametrize("unit", ["sentence", "document"])
def test_the_marked_words_add_up_to_each_score_and_spell_the_passage(both_searches, unit):
    passages = cut(bundled.sample("topics"), unit)
    for answer in both_searches(passages, "The baker kneads the dough, qzxv!"):
        assert sum(piece.share for piece in answer.question) == pytest.approx(
            answer.matches[0].score, abs=1e-5
        )
        assert [each.score for each in answer.matches] == sorted(answer.scores, reverse=True)[:3]
        for match in answer.matches:
            assert "".join(piece.text for piece in match.pieces) == passages.text(match.passage)
            assert sum(piece.share for piece in match.pieces) == pytest.approx(
                match.score, abs=1e-5
            )


def test_each_search_names_its_own_unknown_words(both_searches):
    keywords, averages = both_searches(cut(bundled.sample("topics"), "sentence"), "Pizza kneads")
    assert (keywords.unknown, averages.unknown) == (["Pizza"], ["kneads"])


def test_an_encoders_marked_words_and_the_marks_at_its_ends_add_up_too(hub_folder):
    encoder = load_encoder(hub_folder("bert"))
    passages = cut(read_files([("a.txt", b"the cat sat\n\non the mat end")]), "paragraph")
    vectors = finish(encoder.encode([passages.text(0), passages.text(1)])).vectors
    answer = search_encoded(encoder, vectors, passages, "the zebra sat", 3)
    assert answer.unknown == ["zebra"]
    assert len(answer.matches) == 2
    asked = pool_tokens(encoder, "the zebra sat").vector
    for match in answer.matches:
        ends = pool_tokens(encoder, passages.text(match.passage)).shares(asked)[[0, -1]].sum()
        assert ends + sum(piece.share for piece in match.pieces) == pytest.approx(
            match.score, abs=1e-5
        )


def test_a_very_long_passage_is_shown_from_its_strongest_word(both_searches):
    book = "It was so. " * 3000 + "A doctor came. " + "It was so. " * 3000
    for answer in both_searches(cut(read_files([("a.txt", book.encode())]), "document"), "doctor"):
        assert "".join(piece.text for piece in answer.matches[0].pieces).startswith("… A doctor")


def test_equal_scores_keep_the_order_of_the_text():
    scores = np.array([1.0, 2, 9, 2, 2, 2, 3])
    assert best_of(scores, 3, allowed=scores < 9) == [6, 1, 3]
