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
    Experiment(
        "King − man + woman",
        "With CBOW's vectors the famous answer, “queen”, comes first among new words. Skip-gram's "
        "put “throne” just ahead of it.",
        {"view": "analogy", "model": "cbow", "a": "man", "b": "king", "c": "woman"},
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

TRAINING = [
    Experiment(
        "A wider window",
        "Skip-gram now makes six examples of this one word. CBOW still makes one.",
        {"view": "pairs", "window": "3", "step": "3"},
    ),
    Experiment(
        "Score only a few words",
        "Negative sampling scores the answer and at most three noise words, however large the "
        "vocabulary is.",
        {"view": "update", "objective": "negative", "step": "4"},
    ),
    Experiment(
        "Skip to the end",
        "Each animal now lies nearest to another animal, and likewise the people, foods and "
        "places.",
        {"view": "play", "step": "99"},
    ),
]

SUBWORDS = [
    Experiment(
        "Misspell a word",
        "word2vec has no answer. fastText finds the word that you meant among its nearest.",
        {"view": "pieces", "word": "hospitle"},
    ),
    Experiment(
        "Invent a science",
        "The ending alone puts this word among the sciences: most of its neighbours end in "
        "“ology”.",
        {"view": "pieces", "word": "blorkology"},
    ),
    Experiment(
        "Spelling is not meaning",
        "Sharing letters pulls these two unrelated words closer together than word2vec has them.",
        {"view": "shared", "word": "mountain", "other": "fountain"},
    ),
]
