"""Questions on which the three ways to search part company, each with a few sentences to rank."""

from dataclasses import dataclass

import numpy as np

from explorer.counts.bm25 import index_keywords
from explorer.embeddings.averaging import Averager
from explorer.models.hub.sentence_encoder import SentenceEncoder
from explorer.steps import finish
from explorer.text.formats import Choices
from explorer.text.passages import Passages, cut
from explorer.text.reading import read_files
from explorer.views.sentences.analysis.passage_search import (
    SearchResult,
    average_passages,
    search_averages,
    search_encoded,
    search_keywords,
)

TIE = 1e-5  # Scores that differ by less are equal but for rounding.


@dataclass(frozen=True)
class Case:
    name: str
    question: str
    sentences: tuple[str, ...]
    right: int  # The one that means what the question does.

    @property
    def passages(self) -> Passages:
        file = ("cases.txt", "\n\n".join(self.sentences).encode())
        return cut(read_files([file], Choices("utf-8")), "sentence")


CASES = [
    Case(
        "A paraphrase",
        "Physicians treat illness.",
        ("Ice cream is a summer treat.", "A doctor cures the disease.", "The train left on time."),
        right=1,
    ),
    Case(
        "A negation",
        "The film was not good.",
        ("The film was good.", "The film was bad.", "The train left on time."),
        right=1,
    ),
    Case(
        "Word order",
        "Dog bites man.",
        ("A man bites a dog.", "A dog bites a man.", "The train left on time."),
        right=1,
    ),
    Case(
        "Another language",
        "Wann fährt der Zug ab?",
        ("A doctor cures the disease.", "The train leaves at seven.", "The film was bad."),
        right=1,
    ),
]


def try_case(case: Case, averager: Averager, encoder: SentenceEncoder | None) -> list[SearchResult]:
    """By keywords, by averaged word vectors and, if there is one, by the encoder."""
    passages = case.passages
    count = len(passages)
    keywords = index_keywords(passages.word_counts(), passages.corpus.packed.vocabulary)
    averages = average_passages(averager, passages)
    answers = [
        search_keywords(keywords, passages, case.question, count),
        search_averages(averager, averages, passages, case.question, count),
    ]
    if encoder:
        vectors = finish(encoder.encode(case.sentences)).vectors
        answers.append(search_encoded(encoder, vectors, passages, case.question, count))
    return answers


def verdict(case: Case, answer: SearchResult) -> str:
    """One of "right", "wrong", "tie" and "nothing"."""
    if not answer.matches:
        return "nothing"
    lead = answer.scores[case.right] - np.delete(answer.scores, case.right).max()
    if abs(lead) < TIE:
        return "tie"
    return "right" if lead > 0 else "wrong"
