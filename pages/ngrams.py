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
        View(
            "next",
            "The next word",
            "ngrams.next_word:next_word",
            question="Which word comes next, going by counts alone?",
            words="bigram, trigram, unigram, Markov chain, smoothing, Laplace, add-one, add-k, "
            "Kneser-Ney, maximum likelihood, MLE",
        ),
        View(
            "surprise",
            "A whole sentence",
            "ngrams.surprise:surprise",
            question="How surprising is each word of a sentence?",
            words="surprisal, sentence probability, chain rule, log probability, zero probability",
        ),
        View(
            "perplexity",
            "Which order is best?",
            "ngrams.perplexity:perplexity",
            question="Does a longer context always predict better?",
            words="perplexity, held-out text, test set, overfitting, evaluation",
        ),
        View(
            "generate",
            "Generate",
            "ngrams.generate:generate",
            question="What sort of text do counts alone write?",
            words="Markov text generator, Shannon, random text",
        ),
    ],
    experiments=EXPERIMENTS,
    tab_resets=[],
)
