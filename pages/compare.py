"""How do CBOW and skip-gram differ?"""

from explorer.views.compare.aligned import aligned
from explorer.views.compare.disagreements import disagreements
from explorer.views.compare.experiments import EXPERIMENTS
from explorer.views.compare.frequency import frequency
from explorer.views.compare.neighbours import neighbours
from explorer.views.compare.rare_words import rare_words
from explorer.views.compare.retrain import retrain
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="CBOW against skip-gram",
    lede=(
        "Two ways to learn word vectors. <b>CBOW</b> guesses a word from the average of those "
        "around it; <b>skip-gram</b> guesses each of those from the one word."
    ),
    views=[
        View("neighbours", "Neighbours", neighbours),
        View("frequency", "Overlap by frequency", frequency),
        View("disagree", "Where they disagree most", disagreements),
        View("aligned", "In one picture", aligned),
        View("rare", "Better for rare words?", rare_words),
        View("retrain", "Train your own", retrain),
    ],
    experiments=EXPERIMENTS,
    tab_resets=[],
)
