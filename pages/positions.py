"""How does a transformer know word order?"""

from explorer.views.positions.experiments import EXPERIMENTS
from explorer.views.positions.order import order
from explorer.views.positions.others import others
from explorer.views.positions.rotation import rotation
from explorer.views.positions.schemes import schemes
from explorer.views.positions.shift import shift
from explorer.views.positions.similarity import similarity
from explorer.views.positions.table import table
from explorer.views.positions.waves import waves
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Positional encoding",
    lede=(
        "Attention is a weighted sum, and a sum has no order. So each position gets a vector of "
        "its own, which is added to the word that stands there."
    ),
    views=[
        View("table", "The table", table),
        View("order", "Word order", order),
        View("shift", "Word + position", shift),
        View("waves", "Waves", waves),
        View("similarity", "Similarity", similarity),
        View("schemes", "Why not just count?", schemes),
        View("rotation", "An offset is a rotation", rotation),
        View("others", "RoPE, ALiBi, learned", others),
    ],
    experiments=EXPERIMENTS,
    tab_resets=[],
)
