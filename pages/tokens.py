"""How does text become tokens?"""

from explorer.views.spec import PageSpec, View
from explorer.views.tokens.experiments import EXPERIMENTS
from explorer.views.tokens.merges import merges
from explorer.views.tokens.size import size
from explorer.views.tokens.split import split
from explorer.views.tokens.zipf import zipf

PAGE = PageSpec(
    title="Tokens",
    lede=(
        "A model reads numbers, so a text is first cut into pieces called <i>tokens</i>, and each "
        "is swapped for its number in a list, the <i>vocabulary</i>."
    ),
    views=[
        View("split", "Four ways to split", split),
        View("merges", "How BPE learns", merges),
        View("size", "Vocabulary size", size),
        View("zipf", "Zipf's law", zipf),
    ],
    experiments=EXPERIMENTS,
    tab_resets=[],
)
