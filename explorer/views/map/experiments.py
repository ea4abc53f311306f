"""This page's examples, and its "Try this" buttons."""

from explorer.views.spec import Experiment

# For each box, the first example whose words all have vectors is used.
COSINE_WORDS = "cat dog horse car train red blue"
EVERYDAY_WORDS = "father mother house room morning evening night day"
ANALOGIES = ["france paris japan", "he his she"]
ACROSS = ["he she, man woman", "he she"]
UP = ["poor rich, poverty wealth", "young old", "bad good"]
JOBS = (
    "nurse engineer teacher soldier dancer farmer banker maid lawyer waitress "
    "king queen peasant businessman actress miner"
)
PEOPLE = (
    "father mother brother sister uncle aunt husband wife son daughter friend lady gentleman boy "
    "girl servant"
)

EXPERIMENTS = [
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
