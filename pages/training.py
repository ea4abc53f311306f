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
        "word2vec slides a window over a text and plays a guessing game. After each guess it "
        "nudges a few vectors, so that it would do a little better next time."
    ),
    views=[
        View("pairs", "Text becomes examples", pairs),
        View("update", "One update", update),
        View("play", "Watch it learn", play),
        View("guess", "The trained models guess", guess),
    ],
    experiments=EXPERIMENTS,
)
