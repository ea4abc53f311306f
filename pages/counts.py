"""What do TF-IDF, co-occurrence and SVD know about a word?"""

from explorer.ui import parts
from explorer.ui.experiments.counting import COUNTS
from explorer.ui.views import counts

VIEWS = {
    "tfidf": ("TF-IDF", counts.show_tf_idf),
    "window": ("A sliding window", counts.show_window),
    "ppmi": ("Co-occurrence", counts.show_ppmi),
    "svd": ("SVD", counts.show_svd),
    "documents": ("Search documents", counts.show_documents),
}

parts.header(
    "Counts",
    "A word can be described by the documents that it is in, or by the words around it. Both are "
    "tables of counts, with no training at all.",
)
folds = parts.views(VIEWS, resets=["step", "row", "column", "words"])
parts.try_this(COUNTS)
folds.show()
