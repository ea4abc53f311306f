"""This page's example, and its "Try this" buttons."""

from explorer import bundled
from explorer.views.spec import Experiment

EXPERIMENTS = [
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


def example_story() -> str:
    """The opening of the first sample story, on one line."""
    story = bundled.sample("stories").documents[0].split("\n\n")[0]
    return story[:500].replace("\n", " ").rstrip()
