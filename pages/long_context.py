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
        "Attention is costly on a long text. A window is cheap but forgets, so a memory or a "
        "running summary, the <i>state</i>, carries the past along."
    ),
    views=[
        View("patterns", "Who sees whom", patterns),
        View("cost", "Cost", cost),
        View("recall", "Recall a fact", recall),
        View("cell", "The state", cell),
        View("tamper", "Wipe the state", tampering),
        View("accuracy", "Recall, measured", accuracy),
        View("today", "Today's models", today),
        View("variants", "Variants of the cell", variants),
    ],
    experiments=EXPERIMENTS,
)
