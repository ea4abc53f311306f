"""How does text become tokens?"""

from explorer.views.spec import PageSpec, View
from explorer.views.tokens.experiments import EXPERIMENTS

PAGE = PageSpec(
    title="Tokens",
    lede=(
        "A model reads numbers, so a text is first cut into pieces called <i>tokens</i>, and each "
        "is swapped for its number in a list, the <i>vocabulary</i>."
    ),
    views=[
        View("split", "Four ways to split", "tokens.split:split"),
        View("merges", "How BPE learns", "tokens.merges:merges"),
        View("size", "Vocabulary size", "tokens.size:size"),
        View("zipf", "Zipf's law", "tokens.zipf:zipf"),
    ],
    experiments=EXPERIMENTS,
    tab_resets=[],
)
