"""How do you avoid scoring the whole vocabulary?"""

from explorer.views.softmax.experiments import EXPERIMENTS
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Softmax shortcuts",
    lede=(
        "To guess a word, a <i>softmax</i> scores every word in the vocabulary. That is slow, so "
        "these shortcuts score only a few."
    ),
    views=[
        View(
            "rows",
            "What is scored",
            "softmax.rows:rows",
            question="How can a model learn a word without scoring the whole vocabulary?",
            words="hierarchical softmax, Huffman tree, negative sampling, sampled softmax, "
            "noise-contrastive estimation, NCE",
        ),
        View(
            "cost",
            "What it costs",
            "softmax.cost:cost",
            question="What does each shortcut cost as the vocabulary grows?",
            words="output layer, speed, complexity",
        ),
        View(
            "race",
            "A race",
            "softmax.race:race",
            question="Which shortcut learns most in the same time?",
            words="training speed, benchmark",
        ),
        View(
            "gradient",
            "How wrong is a sample?",
            "softmax.gradient:gradient",
            question="How far is a sampled gradient from the true one?",
            words="importance sampling, gradient estimate, variance",
        ),
    ],
    experiments=EXPERIMENTS,
)
