"""This page's "Try this" buttons."""

from explorer.views.spec import Experiment

EXPERIMENTS = [
    Experiment(
        "One unseen pair",
        "Plain counting calls this sentence impossible. With smoothing, it is merely unlikely.",
        {
            "source": "stories",
            "view": "surprise",
            "order": "2",
            "text": "the happy tree ate a cake",
        },
    ),
    Experiment(
        "An unseen context",
        "These two words never occur together, so counting alone has nothing to say.",
        {"source": "stories", "view": "next", "smoothing": "mle", "context": "tree ate"},
    ),
    Experiment(
        "Add one to everything",
        "Add-one smoothing gives most of the probability to words that never followed this "
        "context.",
        {"source": "stories", "view": "next", "smoothing": "add-k", "context": "a red"},
    ),
]
