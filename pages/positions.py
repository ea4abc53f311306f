"""How does a transformer know word order?"""

from explorer.views.positions.experiments import EXPERIMENTS
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Positional encoding",
    lede=(
        "Attention is a weighted sum, and a sum has no order. So each position gets a vector of "
        "its own, which is added to the word that stands there."
    ),
    views=[
        View("table", "The table", "positions.table:table"),
        View("order", "Word order", "positions.order:order"),
        View("shift", "Word + position", "positions.shift:shift"),
        View("waves", "Waves", "positions.waves:waves"),
        View("similarity", "Similarity", "positions.similarity:similarity"),
        View("schemes", "Why not just count?", "positions.schemes:schemes"),
        View("rotation", "An offset is a rotation", "positions.rotation:rotation"),
        View("others", "RoPE, ALiBi, learned", "positions.others:others"),
    ],
    experiments=EXPERIMENTS,
    tab_resets=[],
)
