"""What does one training step do?"""

from explorer.views.spec import PageSpec, View
from explorer.views.training.experiments import EXPERIMENTS

PAGE = PageSpec(
    title="Training, step by step",
    lede=(
        "word2vec learns by guessing words from their neighbours. After each guess it nudges a "
        "few vectors, to do better next time."
    ),
    views=[
        View(
            "pairs",
            "The game",
            "training.pairs:pairs",
            question="How does word2vec turn a sentence into guessing games?",
            words="word2vec, CBOW, continuous bag of words, skip-gram, context window, training "
            "pairs, self-supervised learning",
        ),
        View(
            "update",
            "One update",
            "training.update:update",
            question="Which numbers does one step of word2vec change, and by how much?",
            words="gradient descent, SGD, backpropagation, weight update, negative sampling",
        ),
        View(
            "play",
            "Watch it learn",
            "training.play:play",
            question="How do the vectors of a toy word2vec move as it learns?",
            words="learning rate, loss curve, epochs, optimisation",
        ),
        View(
            "guess",
            "Real guesses",
            "training.guess:guess",
            question="How well do trained word2vec models guess a word or its context?",
            words="predict the missing word, centre word",
        ),
    ],
    experiments=EXPERIMENTS,
)
