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
        View(
            "tfidf",
            "TF-IDF",
            "counts.tfidf:tfidf",
            question="Which words mark a document out from the others?",
            words="term frequency, inverse document frequency, bag of words, document-term matrix",
        ),
        View(
            "window",
            "A sliding window",
            "counts.window:window",
            question="How does a sliding window fill a table of counts?",
            words="co-occurrence matrix, context window, distributional hypothesis",
        ),
        View(
            "ppmi",
            "Co-occurrence",
            "counts.ppmi:ppmi",
            question="Which words stand together more often than by chance?",
            words="PPMI, PMI, pointwise mutual information, co-occurrence matrix",
        ),
        View(
            "svd",
            "SVD",
            "counts.svd:svd",
            question="How can a long row of counts be squeezed into a few numbers?",
            words="singular value decomposition, LSA, latent semantic analysis, matrix "
            "factorisation, low rank",
        ),
    ],
    experiments=EXPERIMENTS,
    tab_resets=["row", "column", "step"],
)
