"""This page's "Try this" buttons."""

from explorer.views.spec import Experiment

EXPERIMENTS = [
    Experiment(
        "No merges at all",
        "With no merges, BPE's tokens are the text's bytes: one for each of these letters.",
        {"source": "stories", "view": "split", "merges": "0", "text": "happy dog"},
    ),
    Experiment(
        "Another script",
        "No word of this has an id, yet BPE still spells it, three bytes to a character.",
        {"source": "stories", "view": "split", "text": "北海道"},
    ),
    Experiment(
        "A few words do most of the work",
        "The 100 commonest words cover more than half of this text.",
        {"source": "stories", "view": "zipf", "top": "100"},
    ),
]
