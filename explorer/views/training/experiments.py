"""This page's examples and "Try this" buttons."""

from explorer.views.spec import Experiment

SENTENCE = "the cat sat on the warm mat"
SENTENCE_TO_GUESS = "she plays the violin in a famous orchestra"

EXPERIMENTS = [
    Experiment(
        "A wider window",
        "Skip-gram now makes six examples of this one word. CBOW still makes one.",
        {"view": "pairs", "window": "3", "step": "3"},
    ),
    Experiment(
        "Score only a few words",
        "Negative sampling scores the answer and at most three noise words, however large the "
        "vocabulary is.",
        {"view": "update", "objective": "negative", "step": "4"},
    ),
    Experiment(
        "Skip to the end",
        "Each animal now lies nearest to another animal, and likewise the people, foods and "
        "places.",
        {"view": "play", "step": "99"},
    ),
]
