"""How does a decoder read its source?"""

from explorer.views.spec import PageSpec, View
from explorer.views.translation.experiments import EXPERIMENTS

PAGE = PageSpec(
    title="Translation",
    lede="Attention began here: to write each French token, a model looks back at the English.",
    views=[
        View("steps", "Step by step", "translation.steps:steps"),
        View("length", "The bottleneck", "translation.length:length"),
        View("rnn", "Why not RNNs?", "translation.rnn:rnn", needs="torch to find gradients"),
    ],
    experiments=EXPERIMENTS,
    tab_resets=["step", "start"],
)
