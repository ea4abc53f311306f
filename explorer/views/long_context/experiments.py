"""This page's example, and its "Try this" buttons."""

from explorer import bundled
from explorer.views.spec import Experiment

EXPERIMENTS = [
    Experiment(
        "Stack eight layers",
        "Eight windows of 4 reach 24 tokens back, which is still short of the start.",
        {"view": "patterns", "layers": "8", "step": "7"},
    ),
    Experiment(
        "Triple the text",
        "The window and the memory reach no further than before. Full attention and the state "
        "still reach the start.",
        {"view": "patterns", "length": "96"},
    ),
    Experiment(
        "Sixteen times the text",
        "Full attention now takes over twenty times as long as the window.",
        {"view": "cost", "step": "4"},
    ),
    Experiment(
        "Read the power from the slope",
        "On logarithmic axes, a cost of length² climbs twice as steeply as the window's.",
        {"view": "cost", "measure": "scores", "scale": "log", "step": "4"},
    ),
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
        "Ten blocks later",
        "After 640 more tokens, the state is still just 32 vectors.",
        {"view": "cell", "source": "topics", "step": "21"},
    ),
    Experiment(
        "Freeze the state",
        "Nothing changes up to the frozen block. After it, the model predicts worse on the whole.",
        {"view": "tamper", "source": "topics", "tamper": "freeze", "block": "1"},
    ),
    Experiment(
        "Wipe it later",
        "The first eight blocks are untouched, since no token can see what comes after it.",
        {"view": "tamper", "source": "topics", "block": "8"},
    ),
    Experiment(
        "Where the window gives up",
        "Two layers reach 2 × 15 = 30 tokens back. One token further, the model can only guess.",
        {"view": "accuracy", "step": "1"},
    ),
    Experiment(
        "Where the memory gives up",
        "Its store holds 128 tokens, so by 160 the fact is gone, and it too can only guess.",
        {"view": "accuracy", "step": "3"},
    ),
    Experiment(
        "One set of keys for all heads",
        "The cache shrinks to a thirty-second of its size.",
        {"view": "today", "groups": "1", "step": "2"},
    ),
    Experiment(
        "Keep the first token",
        "A window of 16 predicts better when it may also see the first token.",
        {"view": "today", "window": "16", "step": "1"},
    ),
    Experiment(
        "The largest cell",
        "Feedback and two LSTM gates make the most parameters of the twelve.",
        {"view": "variants", "step": "11"},
    ),
]


def example_story() -> str:
    """The opening of the first sample story, on one line."""
    story = bundled.sample("stories").documents[0].split("\n\n")[0]
    return story[:500].replace("\n", " ").rstrip()
