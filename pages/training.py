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
        View("pairs", "The game", "training.pairs:pairs"),
        View("update", "One update", "training.update:update"),
        View("play", "Watch it learn", "training.play:play"),
        View("guess", "Real guesses", "training.guess:guess"),
    ],
    experiments=EXPERIMENTS,
)
