"""How far does counting get you?"""

from explorer.views.ngrams.experiments import EXPERIMENTS
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="N-grams",
    lede=(
        "The simplest language model counts runs of n words, called <i>n-grams</i>. "
        "<i>Smoothing</i> keeps a little probability for runs that it never saw."
    ),
    views=[
        View("next", "The next word", "ngrams.next_word:next_word"),
        View("surprise", "A whole sentence", "ngrams.surprise:surprise"),
        View("perplexity", "Which order is best?", "ngrams.perplexity:perplexity"),
        View("generate", "Generate", "ngrams.generate:generate"),
    ],
    experiments=EXPERIMENTS,
    tab_resets=[],
)
