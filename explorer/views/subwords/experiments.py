"""This page's "Try this" buttons."""

from explorer.views.spec import Experiment

EXPERIMENTS = [
    Experiment(
        "Misspell a word",
        "word2vec has no answer. fastText finds the word that you meant among its nearest.",
        {"view": "pieces", "word": "hospitle"},
    ),
    Experiment(
        "Invent a science",
        "The ending alone puts this word among the sciences: most of its neighbours end in "
        "“ology”.",
        {"view": "pieces", "word": "blorkology"},
    ),
    Experiment(
        "Spelling is not meaning",
        "Sharing letters pulls these two unrelated words closer together than word2vec has them.",
        {"view": "shared", "word": "mountain", "other": "fountain"},
    ),
    Experiment(
        "Two forms of one verb",
        "They share every piece of “<walk”, so what is learned about one also teaches the other.",
        {"view": "shared", "word": "walked", "other": "walking"},
    ),
]
