"""What does each head look at?"""

from explorer.views.attention.cell import cell
from explorer.views.attention.experiments import EXPERIMENTS
from explorer.views.attention.finder import finder
from explorer.views.attention.geometry import geometry
from explorer.views.attention.heads import heads
from explorer.views.attention.link import link
from explorer.views.attention.off import switch_off
from explorer.views.attention.timelapse import timelapse
from explorer.views.attention.two import two_sentences
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Attention heads",
    lede=(
        "A model has many <i>heads</i>, and each looks for something else. In a head, every token "
        "shares out 100% of its attention."
    ),
    views=[
        View("heads", "Heads", heads),
        View("geometry", "Queries and keys", geometry),
        View("two", "Two sentences", two_sentences),
        View("off", "Switch off", switch_off),
        View("cell", "One weight", cell),
        View("finder", "Head finder", finder),
        View("link", "Link two words", link),
        View("timelapse", "In training", timelapse),
    ],
    experiments=EXPERIMENTS,
    tab_name="tab",
    tab_resets=[],
)
