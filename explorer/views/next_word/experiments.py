"""This page's examples and "Try this" buttons."""

from explorer.views.spec import Experiment

SENTENCE_TO_CONTINUE = "The dog barked and wagged his fluffy"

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
        "A clue far back",
        "The kite is out of the network's sight. Only tiny-gpt, which can attend to all of the "
        "text, expects it.",
        {
            "view": "rivals",
            "text": "Mia lost her red kite. She looked and looked all day, and at last she found "
            "her red",
        },
    ),
    Experiment(
        "The largest can be wrong",
        "The stories say “happily ever”. With “happy”, only the network still expects “after”.",
        {"view": "rivals", "text": "They all lived happy ever"},
    ),
    Experiment(
        "A phrase they all know",
        "Where the last two words settle it, counting is enough: all three expect “time”.",
        {"view": "rivals", "text": "Once upon a"},
    ),
]
