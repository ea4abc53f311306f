"""This page's examples and "Try this" buttons."""

from explorer.views.spec import Experiment

SENTENCE_TO_CONTINUE = "They all lived happy ever"

EXPERIMENTS = [
    Experiment(
        "An easy guess",
        "After these three words, the network is all but sure of “time”.",
        {"view": "network", "text": "Once upon a"},
    ),
    Experiment(
        "Change a word out of sight",
        "“Lily” is now “Tom”, but that is nine tokens back, so the guess is exactly the same.",
        {"view": "network", "text": "Tom was hungry, so she ate a red"},
    ),
    Experiment(
        "One word of context",
        "The network must now guess “apple” from “red” alone.",
        {"view": "pairs", "size": "1", "step": "9"},
    ),
    Experiment(
        "The most it can see",
        "With eight tokens of context, “Lily” has just dropped out of sight.",
        {"view": "pairs", "size": "8", "step": "9"},
    ),
    Experiment(
        "A context never seen",
        "The trigram model has never met these last two words together. The network has met "
        "others like them, and still expects “tail”.",
        {"view": "rivals", "text": "The dog was happy and wagged my"},
    ),
    Experiment(
        "A phrase they all know",
        "Where the last two words settle it, counting is enough: all three expect “time”.",
        {"view": "rivals", "text": "Once upon a"},
    ),
]
