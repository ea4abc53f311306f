"""This page's "Try this" buttons."""

from explorer.views.spec import Experiment

EXPERIMENTS = [
    Experiment(
        "Where they agree",
        "Months are used so much alike that the two models share at least eight of ten neighbours.",
        {"word": "october"},
    ),
    Experiment(
        "Where they part",
        "This word has several senses and only one vector. CBOW finds verbs near it and skip-gram "
        "finds a band, so they share none of its ten neighbours.",
        {"word": "lead"},
    ),
    Experiment(
        "Does frequency matter?",
        "The models agree less on the rarest words than on words seen a few thousand times.",
        {"view": "frequency"},
    ),
]
