"""Can I train a transformer myself?"""

from explorer.views.lab.train import train
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Train a transformer",
    lede="Train a small transformer on a puzzle or on your own text, and watch its heads form.",
    views=[
        View("train", "Puzzles", train),
    ],
    experiments=[],
)
