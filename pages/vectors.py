"""How can a word be a list of numbers?"""

from explorer.views.spec import PageSpec, View
from explorer.views.vectors.experiments import EXPERIMENTS

PAGE = PageSpec(
    title="Words as vectors",
    lede=(
        "A computer can only calculate, so each word gets a list of numbers, called its "
        "<i>vector</i>. Words of like meaning get like numbers."
    ),
    views=[
        View(
            "numbers",
            "A word as numbers",
            "vectors.numbers:numbers",
            question="How can a word be a list of numbers?",
            words="word vector, word embedding, dimensions, distributed representation",
        ),
        View(
            "arrows",
            "Two arrows",
            "vectors.arrows:arrows",
            question="What do the dot product and the cosine of two arrows measure?",
            words="inner product, scalar product, angle, length, magnitude, orthogonal, linear "
            "algebra",
        ),
        View(
            "onehot",
            "Why not ids?",
            "vectors.one_hot:ids_and_one_hot",
            question="Why not give each word an id, or a vector with a single 1?",
            words="one-hot encoding, token ids, sparse and dense vectors",
        ),
        View(
            "cosine",
            "Two real words",
            "vectors.cosine:cosine",
            question="How is the cosine of two real words worked out?",
            words="cosine similarity, word similarity, cosine distance",
        ),
    ],
    experiments=EXPERIMENTS,
)
