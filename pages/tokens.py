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
        "A model reads numbers, so a text is first cut into <i>tokens</i>, and each is looked up "
        "in a vocabulary. Where to cut is a trade-off."
    ),
    views=[
        View("split", "Four ways to split", split),
        View("merges", "How BPE learns", merges),
        View("size", "Vocabulary against length", size),
        View("zipf", "Zipf's law", zipf),
    ],
    experiments=EXPERIMENTS,
    tab_resets=[],
)
