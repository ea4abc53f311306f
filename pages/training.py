"""What does one training step do?"""

from explorer.views.spec import PageSpec, View
from explorer.views.training.experiments import EXPERIMENTS
from explorer.views.training.guess import guess
from explorer.views.training.pairs import pairs
from explorer.views.training.play import play
from explorer.views.training.update import update

PAGE = PageSpec(
    title="Training, step by step",
    lede=(
        "word2vec learns by guessing words from their neighbours. After each guess it nudges a "
        "few vectors, to do better next time."
    ),
    views=[
        View("pairs", "The game", pairs),
        View("update", "One update", update),
        View("play", "Watch it learn", play),
        View("guess", "Real guesses", guess),
    ],
    experiments=EXPERIMENTS,
)
