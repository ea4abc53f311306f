"""This page's examples, and its "Try this" buttons."""

from explorer.views.spec import Experiment

# For each box, the first example whose words all have vectors is used.
COSINE_WORDS = "cat dog horse car train red blue"
EVERYDAY_WORDS = "father mother house room morning evening night day"
ANALOGIES = ["france paris japan", "he his she"]
ACROSS = ["he she, man woman", "he she"]
UP = ["poor rich, poverty wealth", "young old", "bad good"]
GENDERED = "he she his her him man woman men women boy girl male female father mother husband wife"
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
    Experiment(
        "A step in grammar",
        "The step from “walk” to “walked” also leads from “swim” to “swam”, although the model "
        "never sees how a word is spelled.",
        {"view": "analogy", "a": "walk", "b": "walked", "c": "swim"},
    ),
    Experiment(
        "Follow a dog",
        "“dog” starts at a random place. By the end of training, its nearest word is another of "
        "its colour, and that group holds other animals.",
        {"view": "replay", "source": "stories", "follow": "dog"},
    ),
    Experiment(
        "Sea or land, animal or machine",
        "Two directions sort these words into four corners: whale, submarine, sheep and tractor "
        "each get their own.",
        {
            "view": "axes",
            "x": "sea land",
            "y": "animal machine, animals machines",
            "words": "whale shark dolphin submarine ship tractor truck cow sheep horse",
        },
    ),
    Experiment(
        "One word, two meanings",
        "“bank” is near both “money” and “river”, which are far from each other. Its one vector "
        "has to serve both meanings.",
        {"view": "cosines", "words": "bank money loan river shore"},
    ),
    Experiment(
        "The worst of the three",
        "PCA keeps fewer than one true neighbour in ten. It only casts a shadow, and does not try "
        "to keep neighbours together.",
        {"view": "trust", "word": "violin", "method": "pca"},
    ),
    Experiment(
        "The best of the three",
        "t-SNE keeps more true neighbours than UMAP or PCA, and still loses over half of them.",
        {"view": "trust", "word": "violin", "method": "tsne"},
    ),
    Experiment(
        "A transformer's vectors",
        "A transformer starts from a table of vectors too. Its rows are tokens, and it can be "
        "downloaded in the same formats.",
        {"view": "files", "model": "tiny-gpt"},
    ),
]
