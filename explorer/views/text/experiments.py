"""This page's "Try this" buttons."""

from explorer.views.spec import Experiment

EXPERIMENTS = [
    Experiment(
        "A text too small to learn from",
        "These documents hold under 20,000 words. The loss falls all the same, because the models "
        "learn the sentences by heart.",
        {"source": "topics"},
    ),
    Experiment(
        "A text large enough",
        "With about 200,000 words there is something to learn: on the map, “mom” has “mommy” among "
        "its ten neighbours.",
        {"source": "stories"},
    ),
]
