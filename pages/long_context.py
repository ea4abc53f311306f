"""How does attention reach beyond its window?"""

from explorer.ui import parts
from explorer.ui.experiments.further import LONG_CONTEXT
from explorer.ui.views import cell, patterns, recall

VIEWS = {
    "patterns": ("Patterns", patterns.show_patterns),
    "cost": ("Cost", patterns.show_costs),
    "cell": ("The recurrent cell", cell.show_blocks),
    "tamper": ("Wipe its state", cell.show_tampering),
    "recall": ("Recall a fact", recall.show_live),
    "accuracy": ("Recall, measured", recall.show_accuracy),
    "variants": ("Variants", cell.show_variants),
    "today": ("Today's models", patterns.show_today),
}

parts.header(
    "Long context",
    "Full attention costs the square of the length. A window is cheap but forgets; a cache, a "
    "memory or a <i>recurrent state</i> can carry the past along.",
)
folds = parts.views(VIEWS, resets=["step", "window", "start"])
parts.try_this(LONG_CONTEXT)
folds.show()
