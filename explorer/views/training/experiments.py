"""This page's examples and "Try this" buttons."""

from explorer.views.spec import Experiment

SENTENCE = "the cat sat on the warm mat"
SENTENCE_TO_GUESS = "the long river flows north into the lake"
VIOLIN = "she plays the violin in a famous orchestra"

EXPERIMENTS = [
    Experiment(
        "A wider window",
        "Skip-gram now makes six examples of this one word. CBOW still makes one.",
        {"view": "pairs", "window": "3", "step": "3"},
    ),
    Experiment(
        "The narrowest window",
        "Only the word on either side counts as a neighbour.",
        {"view": "pairs", "window": "1", "step": "2"},
    ),
    Experiment(
        "See the nudge",
        "After one update, the right answer already has a better chance.",
        {"view": "update", "step": "7"},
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
    Experiment(
        "Take tiny steps",
        "With a tenth of the learning rate, the same 3,000 updates leave a higher loss.",
        {"view": "play", "rate": "0.02", "step": "99"},
    ),
    Experiment(
        "A harder guess",
        "Many words would fit here. CBOW misses “violin”, but still ranks it among the first 100 "
        "of its 30,000 words.",
        {"view": "guess", "text": VIOLIN, "step": "3"},
    ),
    Experiment(
        "Take the clues away",
        "From only “the” and “in”, CBOW ranks “violin” below number 500.",
        {"view": "guess", "text": VIOLIN, "window": "1", "step": "3"},
    ),
]
