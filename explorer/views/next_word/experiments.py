"""This page's examples and "Try this" buttons."""

from explorer.views.spec import Experiment

WORDS_TO_COMPARE = "dog puppy happy glad red blue"
SENTENCE_TO_CONTINUE = "They all lived happy ever"

EXPERIMENTS = [
    Experiment(
        "A context never seen",
        "The trigram model has never met these last two words together. The network has met "
        "others like them, and still expects “tail”.",
        {"view": "rivals", "text": "The dog was happy and wagged my"},
    ),
    Experiment(
        "Skip to the end of training",
        "Words that are followed by the same words have moved together: each animal is nearest to "
        "another.",
        {"view": "toy", "step": "99"},
    ),
]
