"""What does each head look at?"""

from explorer.views.attention.experiments import EXPERIMENTS
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Attention heads",
    lede=(
        "A model has many <i>heads</i>, and each looks for something else. In a head, every token "
        "shares out 100% of its attention."
    ),
    views=[
        View("heads", "Heads", "attention.heads:heads"),
        View("geometry", "Queries and keys", "attention.geometry:geometry"),
        View("two", "Two sentences", "attention.two:two_sentences"),
        View("off", "Switch off", "attention.off:switch_off"),
        View("cell", "One weight", "attention.cell:cell"),
        View("finder", "Head finder", "attention.finder:finder"),
        View("timelapse", "In training", "attention.timelapse:timelapse"),
    ],
    experiments=EXPERIMENTS,
    tab_name="tab",
    tab_resets=[],
)
