"""How does attention reach beyond its window?"""

from explorer.views.long_context.experiments import EXPERIMENTS
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Long context",
    lede=(
        "Attention is costly on a long text. A window is cheap but forgets, so a memory or a "
        "running summary, the <i>state</i>, carries the past along."
    ),
    views=[
        View("patterns", "Who sees whom", "long_context.patterns:patterns"),
        View("cost", "Cost", "long_context.cost:cost"),
        View("recall", "Recall a fact", "long_context.recall:recall"),
        View("cell", "The state", "long_context.cell:cell"),
        View("tamper", "Wipe the state", "long_context.tampering:tampering"),
        View("accuracy", "Recall, measured", "long_context.accuracy:accuracy"),
        View("today", "Today's models", "long_context.today:today"),
        View("variants", "Variants of the cell", "long_context.variants:variants"),
    ],
    experiments=EXPERIMENTS,
)
