"""How does attention reach beyond its window?"""

from explorer.views.long_context.accuracy import accuracy
from explorer.views.long_context.cell import cell
from explorer.views.long_context.cost import cost
from explorer.views.long_context.experiments import EXPERIMENTS
from explorer.views.long_context.patterns import patterns
from explorer.views.long_context.recall import recall
from explorer.views.long_context.tampering import tampering
from explorer.views.long_context.today import today
from explorer.views.long_context.variants import variants
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Long context",
    lede=(
        "Full attention costs the square of the length. A window is cheap but forgets; a cache, a "
        "memory or a <i>recurrent state</i> can carry the past along."
    ),
    views=[
        View("patterns", "Patterns", patterns),
        View("cost", "Cost", cost),
        View("cell", "The recurrent cell", cell),
        View("tamper", "Wipe its state", tampering),
        View("recall", "Recall a fact", recall),
        View("accuracy", "Recall, measured", accuracy),
        View("variants", "Variants", variants),
        View("today", "Today's models", today),
    ],
    experiments=EXPERIMENTS,
)
