"""This page's "Try this" buttons."""

from explorer.views.spec import Experiment

EXPERIMENTS = [
    Experiment(
        "A word that is everywhere",
        "“the” is in every document, so each use weighs the least possible: 1.",
        {"view": "tfidf", "source": "topics", "row": "0"},
    ),
    Experiment(
        "From counts to PPMI",
        "“the” has large counts with nearly everything, but under PPMI its row fades.",
        {"view": "ppmi", "source": "stories", "measure": "ppmi"},
    ),
    Experiment(
        "Find the recipe",
        "The search finds the document on baking.",
        {"view": "documents", "source": "topics", "query": "flour and oven"},
    ),
]
