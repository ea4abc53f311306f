"""This page's "Try this" buttons."""

from explorer.views.spec import Experiment

EXPERIMENTS = [
    Experiment(
        "A common word in a tree",
        "“the” lies so near the root of the Huffman tree that it takes half the rows of a "
        "balanced one, or fewer.",
        {"view": "rows", "text": "She saw the", "step": "3"},
    ),
    Experiment(
        "A rare word in a tree",
        "A rare word pays for that: its Huffman path is longer than the balanced one.",
        {"view": "rows", "text": "She saw a swan", "step": "3"},
    ),
    Experiment(
        "Draw it to scale",
        "At 100,000 words, no shortcut takes even 2% of the full softmax's time.",
        {"view": "cost", "scale": "plain"},
    ),
    Experiment(
        "Count the arithmetic",
        "The two trees do the least of it, at every size of vocabulary.",
        {"view": "cost", "measure": "arithmetic"},
    ),
    Experiment(
        "Why the full softmax lags",
        "In the same time, every shortcut has read over five times as many examples.",
        {"view": "race", "step": "1"},
    ),
    Experiment(
        "The odd one out",
        "Negative sampling ends far behind the rest, since its scores are not probabilities.",
        {"view": "race", "step": "7"},
    ),
    Experiment(
        "An easier guess",
        "Here the trigram model draws the right word, so even a sample of one has almost no bias.",
        {"view": "gradient", "text": "Once upon a", "weights": "normalised"},
    ),
]
