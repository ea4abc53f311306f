"""Examples for the pages on word vectors."""

from explorer.ui.experiments import Experiment

MAP = [
    Experiment(
        "Days of the week",
        "Nobody told the model what a weekday is. The other six are among its ten neighbours, "
        "because they turn up in the same kinds of sentence.",
        {"word": "tuesday"},
    ),
    Experiment(
        "Opposites are neighbours",
        "“hot” is closer to “cold” than to “table”, and “good” to “bad”: opposites keep the same "
        "company.",
        {"view": "cosines", "words": "hot cold good bad table"},
    ),
    Experiment(
        "The same vectors, by PCA",
        "The list of neighbours has not changed, but the dots nearest to “violin” are now mostly "
        "other words. PCA keeps only two directions of a hundred.",
        {"word": "violin", "method": "pca"},
    ),
]

COMPARE = [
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
