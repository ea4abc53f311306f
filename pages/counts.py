"""What do TF-IDF, co-occurrence and SVD know about a word?"""

from explorer.views.counts.documents import documents
from explorer.views.counts.experiments import EXPERIMENTS
from explorer.views.counts.ppmi import ppmi
from explorer.views.counts.svd import svd
from explorer.views.counts.tfidf import tfidf
from explorer.views.counts.window import window
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Counts",
    lede=(
        "A word can be described by a row of counts: how often it is in each document, or how "
        "often it is near each other word."
    ),
    views=[
        View("tfidf", "TF-IDF", tfidf),
        View("window", "A sliding window", window),
        View("ppmi", "Co-occurrence", ppmi),
        View("svd", "SVD", svd),
        # Students meet this on /sentences. Old links still open it here.
        View("documents", "Search documents", documents, listed=False),
    ],
    experiments=EXPERIMENTS,
    tab_resets=["row", "column", "step"],
)
