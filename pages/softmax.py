"""How do you avoid scoring the whole vocabulary?"""

from explorer.ui import parts
from explorer.ui.experiments.further import SOFTMAX
from explorer.ui.views import softmax

VIEWS = {
    "rows": ("Which rows are touched", softmax.show_rows),
    "cost": ("What it costs", softmax.show_costs),
    "gradient": ("How wrong is a sample?", softmax.show_gradient),
    "race": ("A race", softmax.show_race),
}

parts.header(
    "Softmax shortcuts",
    "The last layer has a row for every word, and a softmax scores them all. With a large "
    "vocabulary that is most of the work of training.",
)
folds = parts.views(VIEWS)
parts.try_this(SOFTMAX)
folds.show()
