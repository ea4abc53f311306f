"""What do TF-IDF, co-occurrence and SVD know about a word?"""

from explorer.ui import parts
from explorer.ui.experiments.counting import COUNTS
from explorer.ui.views import co_occurrence, documents

VIEWS = {
    "tfidf": ("TF-IDF", documents.show_tf_idf),
    "window": ("A sliding window", co_occurrence.show_window),
    "ppmi": ("Co-occurrence", co_occurrence.show_ppmi),
    "svd": ("SVD", co_occurrence.show_svd),
    "documents": ("Search documents", documents.show_documents),
}

parts.header(
    "Counts",
    "A word can be described by the documents that it is in, or by the words around it. Both are "
    "tables of counts, with no training at all.",
)
folds = parts.views(VIEWS, resets=["step", "row", "column", "words"])
parts.try_this(COUNTS)
folds.show()
