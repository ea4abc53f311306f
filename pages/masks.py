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
        View(
            "steps",
            "Step by step",
            "masks.steps:steps",
            question="What may each token see, and how does a mask enter the arithmetic?",
            words="causal mask, look-ahead mask, masked attention, padding mask, bidirectional, "
            "prefix, triangular, minus infinity",
        ),
        View(
            "edit",
            "Edit a later word",
            "masks.edit:edit",
            question="Can a later word change what came before it?",
            words="causality, future tokens, information leak",
        ),
        View(
            "loss",
            "Why mask at all?",
            "masks.loss:loss",
            question="Why must a model not see the future while it learns?",
            words="teacher forcing, cheating, peeking, parallel training",
        ),
    ],
    experiments=EXPERIMENTS,
    tab_resets=[],
)
