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
        View(
            "neighbours",
            "Neighbours",
            "compare.neighbours:neighbours",
            question="Do CBOW and skip-gram give a word the same neighbours?",
            words="word2vec, CBOW against skip-gram, difference, compare models",
        ),
        View(
            "frequency",
            "Overlap by frequency",
            "compare.frequency:frequency",
            question="Do the two models agree more on common words?",
            words="word frequency, agreement, stability",
        ),
        View(
            "disagree",
            "Where they disagree most",
            "compare.disagreements:disagreements",
            question="Which words do the two models read most differently?",
            words="disagreement",
        ),
        View(
            "aligned",
            "In one picture",
            "compare.aligned:aligned",
            question="What do both models' neighbours look like, once one space is turned to fit?",
            words="Procrustes, alignment, align embedding spaces",
        ),
        View(
            "rare",
            "Better for rare words?",
            "compare.rare_words:rare_words",
            question="Is skip-gram really better than CBOW for rare words?",
            words="infrequent words, evaluation, benchmark",
        ),
        View(
            "retrain",
            "Train your own",
            "compare.retrain:retrain",
            question="Which settings change word vectors more than chance does?",
            words="train word2vec, hyperparameters, window size, epochs, random seed",
        ),
    ],
    experiments=EXPERIMENTS,
    tab_resets=[],
)
