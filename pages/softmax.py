"""How do you avoid scoring the whole vocabulary?"""

from explorer.views.softmax.cost import cost
from explorer.views.softmax.experiments import EXPERIMENTS
from explorer.views.softmax.gradient import gradient
from explorer.views.softmax.race import race
from explorer.views.softmax.rows import rows
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Softmax shortcuts",
    lede=(
        "To guess a word, a <i>softmax</i> scores every word in the vocabulary. That is slow, so "
        "these shortcuts score only a few."
    ),
    views=[
        View("rows", "What is scored", rows),
        View("cost", "What it costs", cost),
        View("race", "A race", race),
        View("gradient", "How wrong is a sample?", gradient),
    ],
    experiments=EXPERIMENTS,
)
