"""This page's examples and "Try this" buttons."""

from explorer.views.spec import Experiment

WORDS_TO_COMPARE = "dog puppy happy glad red blue"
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
        "Opposites",
        "Opposites are used in the same places, so each is nearest to its partner too.",
        {"view": "onehot", "text": "hot cold boy girl up down"},
    ),
    Experiment(
        "Pair up other words",
        "Among the learned vectors, each word is nearest to its partner.",
        {"view": "onehot", "text": "mom dad big huge two three"},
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
    Experiment(
        "Skip to the end of training",
        "Words that are followed by the same words have moved together: each animal is nearest to "
        "another.",
        {"view": "toy", "step": "99"},
    ),
]
