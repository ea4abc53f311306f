"""How can an unseen word have a vector?"""

from explorer.ui import parts
from explorer.ui.experiments.embeddings import SUBWORDS
from explorer.ui.views import subwords

VIEWS = {
    "pieces": ("A word from its pieces", subwords.show_pieces),
    "shared": ("What two words share", subwords.show_shared),
}

parts.header(
    "Subwords",
    "fastText learns a vector for each run of 3 to 6 letters (an <i>n-gram</i>), and takes a word "
    "to be their mean. So it has an answer for words that it has never seen.",
)
folds = parts.views(VIEWS, resets=["word"])
parts.try_this(SUBWORDS)
folds.show()
