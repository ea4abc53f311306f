"""What may each token see?"""

from explorer.views.masks.edit import edit
from explorer.views.masks.experiments import EXPERIMENTS
from explorer.views.masks.loss import loss
from explorer.views.masks.steps import steps
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Masks",
    lede=(
        "A <i>mask</i> decides which tokens each token may look at. It adds −∞ to the scores of "
        "the hidden ones, and the softmax turns that into a weight of exactly 0."
    ),
    views=[
        View("steps", "Step by step", steps),
        View("edit", "Edit a later word", edit),
        View("loss", "Why mask at all?", loss),
    ],
    experiments=EXPERIMENTS,
    tab_resets=[],
)
