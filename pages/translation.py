"""How does a decoder read its source?"""

from explorer.views.spec import PageSpec, View
from explorer.views.translation.experiments import EXPERIMENTS
from explorer.views.translation.length import length
from explorer.views.translation.rnn import rnn
from explorer.views.translation.steps import steps

PAGE = PageSpec(
    title="Translation",
    lede="Attention began here: to write each French token, a model looks back at the English.",
    views=[
        View("steps", "Step by step", steps),
        View("length", "The bottleneck", length),
        View("rnn", "Why not RNNs?", rnn),
    ],
    experiments=EXPERIMENTS,
    tab_resets=["step", "start"],
)
