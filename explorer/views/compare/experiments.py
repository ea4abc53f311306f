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
    Experiment(
        "Among all the words",
        "Sharp disagreement is the exception: for over nine words in ten, the models share at "
        "least three neighbours.",
        {"view": "disagree", "among": "30000"},
    ),
    Experiment(
        "A word that they read differently",
        "Even after the turn, the two vectors of “lead” agree less than those of any of its "
        "neighbours.",
        {"view": "aligned", "word": "lead"},
    ),
    Experiment(
        "Is the textbook right?",
        "Not visibly, on this text: at every frequency, the two models' shaded intervals overlap.",
        {"view": "rare"},
    ),
    Experiment(
        "Only the seed differs",
        "The same settings and the same text, from other random numbers: on this short text, over "
        "a quarter of the neighbours change.",
        {"view": "retrain", "source": "topics", "b_window": "1", "b_seed": "7"},
    ),
]
