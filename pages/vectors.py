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
        View("numbers", "A word as numbers", "vectors.numbers:numbers"),
        View("arrows", "Two arrows", "vectors.arrows:arrows"),
        View("onehot", "Why not ids?", "vectors.one_hot:ids_and_one_hot"),
        View("cosine", "Two real words", "vectors.cosine:cosine"),
    ],
    experiments=EXPERIMENTS,
)
