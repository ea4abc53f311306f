"""How do CBOW and skip-gram differ?"""

from explorer.embeddings import comparison
from explorer.ui import parts
from explorer.ui.experiments.embeddings import COMPARE
from explorer.ui.views import compare, runs
from explorer.ui.views.compare import on_pair

VIEWS = {
    "neighbours": ("Neighbours", on_pair(compare.show_neighbours, comparison.ranked_neighbours)),
    "frequency": ("Overlap by frequency", on_pair(compare.show_frequency, comparison.overlap)),
    "disagree": (
        "Where they disagree most",
        on_pair(compare.show_disagreements, comparison.overlap),
    ),
    "aligned": ("In one picture", on_pair(compare.show_aligned, comparison.align)),
    "rare": ("Better for rare words?", runs.show_claim),
    "retrain": ("Train your own", runs.show_retraining),
}

parts.header(
    "CBOW against skip-gram",
    "Two ways to learn word vectors. <b>CBOW</b> guesses a word from the average of those around "
    "it; <b>skip-gram</b> guesses each of those from the one word.",
)
folds = parts.views(VIEWS)
parts.try_this(COMPARE)
folds.show()
