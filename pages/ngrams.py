"""How far does counting get you?"""

from explorer.ui import parts
from explorer.ui.experiments.counting import NGRAMS
from explorer.ui.views import ngrams

VIEWS = {
    "next": ("The next word", ngrams.show_next),
    "surprise": ("A whole sentence", ngrams.show_surprise),
    "perplexity": ("Which order is best?", ngrams.show_perplexity),
    "generate": ("Generate", ngrams.show_generated),
}

parts.header(
    "N-grams",
    "The simplest language model counts what followed the last few words. <i>Smoothing</i> keeps "
    "a little probability for what it never saw.",
)
folds = parts.views(VIEWS, resets=["context"])
parts.try_this(NGRAMS)
folds.show()
