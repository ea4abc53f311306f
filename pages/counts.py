"""What do TF-IDF, co-occurrence and SVD know about a word?"""

from explorer.views.counts.experiments import EXPERIMENTS
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Counts",
    lede=(
        "A word can be described by a row of counts: how often it is in each document, or how "
        "often it is near each other word."
    ),
    views=[
        View("tfidf", "TF-IDF", "counts.tfidf:tfidf"),
        View("window", "A sliding window", "counts.window:window"),
        View("ppmi", "Co-occurrence", "counts.ppmi:ppmi"),
        View("svd", "SVD", "counts.svd:svd"),
    ],
    experiments=EXPERIMENTS,
    tab_resets=["row", "column", "step"],
)
