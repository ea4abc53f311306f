"""How far does counting get you?"""

from explorer.views.ngrams.experiments import EXPERIMENTS
from explorer.views.ngrams.generate import generate
from explorer.views.ngrams.next_word import next_word
from explorer.views.ngrams.perplexity import perplexity
from explorer.views.ngrams.surprise import surprise
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="N-grams",
    lede=(
        "The simplest language model counts runs of n words, called <i>n-grams</i>. "
        "<i>Smoothing</i> keeps a little probability for runs that it never saw."
    ),
    views=[
        View("next", "The next word", next_word),
        View("surprise", "A whole sentence", surprise),
        View("perplexity", "Which order is best?", perplexity),
        View("generate", "Generate", generate),
    ],
    experiments=EXPERIMENTS,
    tab_resets=[],
)
