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
]
