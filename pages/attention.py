"""What does each head look at?"""

from explorer.views.attention.cell import cell
from explorer.views.attention.experiments import EXPERIMENTS
from explorer.views.attention.finder import finder
from explorer.views.attention.geometry import geometry
from explorer.views.attention.heads import heads
from explorer.views.attention.off import switch_off
from explorer.views.attention.timelapse import timelapse
from explorer.views.attention.two import two_sentences
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Attention heads",
    lede=(
        "In each <i>head</i>, every token shares 100% of its attention among the tokens that it "
        "can see. Hover over a token to isolate it, and click to pin it."
    ),
    views=[
        View("heads", "Heads", heads),
        View("cell", "One weight", cell),
        View("finder", "Head finder", finder),
        View("off", "Switch off", switch_off),
        View("two", "Two sentences", two_sentences),
        View("geometry", "Queries and keys", geometry),
        View("timelapse", "In training", timelapse),
    ],
    experiments=EXPERIMENTS,
    tab_name="tab",
    tab_resets=[],
)
