"""How can a word be a list of numbers?"""

from explorer.views.spec import PageSpec, View
from explorer.views.vectors.arrows import arrows
from explorer.views.vectors.cosine import cosine
from explorer.views.vectors.experiments import EXPERIMENTS
from explorer.views.vectors.numbers import numbers
from explorer.views.vectors.one_hot import ids_and_one_hot

PAGE = PageSpec(
    title="Words as vectors",
    lede=(
        "A computer can only calculate, so each word gets a list of numbers, called its "
        "<i>vector</i>. Words of like meaning get like numbers."
    ),
    views=[
        View("numbers", "A word as numbers", numbers),
        View("arrows", "Two arrows", arrows),
        View("onehot", "Why not ids?", ids_and_one_hot),
        View("cosine", "Two real words", cosine),
    ],
    experiments=EXPERIMENTS,
)
