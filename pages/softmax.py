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
        "The last layer has a row for every word, and a softmax scores them all. With a large "
        "vocabulary that is most of the work of training."
    ),
    views=[
        View("rows", "Which rows are touched", rows),
        View("cost", "What it costs", cost),
        View("gradient", "How wrong is a sample?", gradient),
        View("race", "A race", race),
    ],
    experiments=EXPERIMENTS,
)
