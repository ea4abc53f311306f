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
        View("rows", "What is scored", "softmax.rows:rows"),
        View("cost", "What it costs", "softmax.cost:cost"),
        View("race", "A race", "softmax.race:race"),
        View("gradient", "How wrong is a sample?", "softmax.gradient:gradient"),
    ],
    experiments=EXPERIMENTS,
)
