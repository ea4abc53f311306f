"""How can an unseen word have a vector?"""

from explorer.views.spec import PageSpec, View
from explorer.views.subwords.experiments import EXPERIMENTS

PAGE = PageSpec(
    title="Subwords",
    lede=(
        "fastText learns vectors for common runs of 3 to 6 letters (<i>n-grams</i>). A word is the "
        "mean of its runs, so even an unseen word has a vector."
    ),
    views=[
        View(
            "pieces",
            "A word from its pieces",
            "subwords.pieces:pieces",
            question="How can a word that was never seen have a vector?",
            words="fastText, character n-grams, out of vocabulary, OOV, unknown words, "
            "misspelling, typo",
        ),
        View(
            "shared",
            "What two words share",
            "subwords.shared:shared",
            question="Which runs of letters do two words have in common?",
            words="fastText, morphology, prefix, suffix, stem, spelling",
        ),
    ],
    experiments=EXPERIMENTS,
    tab_resets=["word"],
)
