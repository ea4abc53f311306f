"""Examples for long context and the softmax shortcuts."""

from explorer.ui.experiments import Experiment

LONG_CONTEXT = [
    Experiment(
        "Ask soon",
        "Within the window's reach, all four models answer.",
        {"view": "recall", "distance": "20"},
    ),
    Experiment(
        "Ask much later",
        "Even the memory has dropped the fact by now. Only the recurrent state still holds it.",
        {"view": "recall", "distance": "220"},
    ),
    Experiment(
        "Freeze the state",
        "Nothing changes up to the frozen block. After it, the model predicts worse on the whole.",
        {"view": "tamper", "source": "topics", "tamper": "freeze", "block": "1"},
    ),
]

SOFTMAX = [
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
