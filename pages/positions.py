"""How does a transformer know word order?"""

from explorer.ui import parts
from explorer.ui.experiments.attention import POSITIONS
from explorer.ui.views import order, position_table, positions

VIEWS = {
    "table": ("The table", position_table.show_table),
    "waves": ("Waves", position_table.show_waves),
    "similarity": ("Similarity", position_table.show_similarity),
    "schemes": ("Why not just count?", positions.show_schemes),
    "shift": ("Word + position", positions.show_shift),
    "order": ("Word order", order.show_order),
    "rotation": ("An offset is a rotation", order.show_rotation),
    "others": ("RoPE, ALiBi, learned", order.show_others),
}

parts.header(
    "Positional encoding",
    "Attention is a weighted sum, and a sum has no order. So each position gets a vector of sines "
    "and cosines, which is added to the vector of the word that stands there.",
)
folds = parts.views(VIEWS, resets=["step", "pair"])
parts.try_this(POSITIONS)
folds.show()
