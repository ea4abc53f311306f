"""How does a neural network predict the next word?"""

from explorer.views.next_word.experiments import EXPERIMENTS
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Next word",
    lede=(
        "A neural language model gives each word a learned vector, so what it learns about one "
        "word carries over to words like it."
    ),
    views=[
        View(
            "network",
            "The network",
            "next_word.network:network",
            question="How does a neural network predict the next word?",
            words="neural language model, feed-forward network, Bengio, NNLM, hidden layer",
        ),
        View(
            "pairs",
            "Its examples",
            "next_word.pairs:pairs",
            question="How does a text become examples to learn from?",
            words="training data, inputs and targets",
        ),
        View(
            "rivals",
            "Three models",
            "next_word.rivals:rivals",
            question="How do counts, a small network and a transformer go on from the same words?",
            words="compare language models, n-gram against neural, autocomplete",
        ),
    ],
    experiments=EXPERIMENTS,
)
