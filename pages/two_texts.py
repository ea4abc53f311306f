"""How do two texts use a word differently?"""

from explorer.views.spec import PageSpec, View
from explorer.views.two_texts.experiments import EXPERIMENTS

PAGE = PageSpec(
    title="Two texts",
    lede="A word is known by the company it keeps, and two texts can give it different company.",
    views=[
        View(
            "word",
            "One word",
            "two_texts.word:word",
            question="How does each of two texts use one word?",
            words="collocations, concordance, keyword in context, KWIC, compare corpora",
        ),
        View(
            "marks",
            "Used more",
            "two_texts.marks:marks",
            question="Which words does one text use more than the other?",
            words="keyness, keywords, distinctive words, word frequency, authorship",
        ),
        View(
            "shifts",
            "Used differently",
            "two_texts.shifts:shifts",
            question="Which words keep different company in two texts?",
            words="semantic shift, semantic change, meaning change, drift, diachronic",
        ),
        View(
            "map",
            "One map",
            "two_texts.both_maps:both_maps",
            question="Where does a word lie in each text, on one map of both?",
            words="aligned embeddings, Procrustes",
        ),
    ],
    experiments=EXPERIMENTS,
)
