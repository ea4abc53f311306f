"""This page's "Try this" buttons."""

from explorer.views.spec import Experiment

EXPERIMENTS = [
    Experiment(
        "A word that is everywhere",
        "“the” is in every document, so each use weighs the least possible: 1.",
        {"view": "tfidf", "source": "topics", "row": "0", "step": "1"},
    ),
    Experiment(
        "A word that marks a topic",
        "“flour” is in only one document, so each use weighs nearly three times as much as “the”.",
        {"view": "tfidf", "source": "topics", "row": "3", "column": "1", "step": "1"},
    ),
    Experiment(
        "Two words used alike",
        "“cat” and “dog” have the same words beside them, and end with the same row.",
        {"view": "window", "source": "typed", "window": "1", "step": "12"},
    ),
    Experiment(
        "Near words count more",
        "A word next to the centre adds 1, and a word two away adds a half.",
        {"view": "window", "source": "typed", "distance": "1", "step": "0"},
    ),
    Experiment(
        "From counts to PPMI",
        "“the” has large counts with nearly everything, but under PPMI its row fades.",
        {"view": "ppmi", "source": "stories", "measure": "ppmi"},
    ),
    Experiment(
        "Two kinds of word",
        "“he” and “she” are both near “said” more often than either animal is.",
        {"view": "ppmi", "source": "stories", "words": "he she cat dog said the"},
    ),
    Experiment(
        "Keep only two numbers",
        "Two numbers are too few: the nearest words are no longer the same.",
        {"view": "svd", "source": "stories", "word": "ball", "rank": "2", "step": "2"},
    ),
    Experiment(
        "A name",
        "Nobody told SVD what a name is, yet the words nearest to “Tim” are other names.",
        {"view": "svd", "source": "stories", "word": "tim", "step": "3"},
    ),
]
