"""What may each token see?"""

from explorer.views.masks.experiments import EXPERIMENTS
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Masks",
    lede=(
        "A model learns by guessing each next word, so it must not see that word. A <i>mask</i> "
        "decides which tokens each token may look at."
    ),
    views=[
        View("steps", "Step by step", "masks.steps:steps"),
        View("edit", "Edit a later word", "masks.edit:edit"),
        View("loss", "Why mask at all?", "masks.loss:loss"),
    ],
    experiments=EXPERIMENTS,
    tab_resets=[],
)
