"""How do CBOW and skip-gram differ?"""

from explorer.views.compare.experiments import EXPERIMENTS
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="CBOW against skip-gram",
    lede=(
        "Two ways to learn word vectors. <b>CBOW</b> guesses a word from the average of those "
        "around it; <b>skip-gram</b> guesses each of those from the one word."
    ),
    views=[
        View("neighbours", "Neighbours", "compare.neighbours:neighbours"),
        View("frequency", "Overlap by frequency", "compare.frequency:frequency"),
        View("disagree", "Where they disagree most", "compare.disagreements:disagreements"),
        View("aligned", "In one picture", "compare.aligned:aligned"),
        View("rare", "Better for rare words?", "compare.rare_words:rare_words"),
        View("retrain", "Train your own", "compare.retrain:retrain"),
    ],
    experiments=EXPERIMENTS,
    tab_resets=[],
)
