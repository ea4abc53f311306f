"""How does text become tokens?"""

from explorer.ui import parts
from explorer.ui.experiments.counting import TOKENS
from explorer.ui.views import tokens

VIEWS = {
    "split": ("Four ways to split", tokens.show_splits),
    "merges": ("How BPE learns", tokens.show_merges),
    "size": ("Vocabulary against length", tokens.show_costs),
    "zipf": ("Zipf's law", tokens.show_zipf),
}

parts.header(
    "Tokens",
    "A model reads numbers, so a text is first cut into <i>tokens</i>, and each is looked up in a "
    "vocabulary. Where to cut is a trade-off.",
)
folds = parts.views(VIEWS)
parts.try_this(TOKENS)
folds.show()
