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
        View(
            "split",
            "Four ways to split",
            "tokens.split:split",
            question="How does a sentence become tokens?",
            words="tokenisation, tokeniser, characters, bytes, subword tokens, token ids, UTF-8",
        ),
        View(
            "merges",
            "How BPE learns",
            "tokens.merges:merges",
            question="How does byte-pair encoding build its vocabulary?",
            words="BPE, merges, train a tokeniser",
        ),
        View(
            "size",
            "Vocabulary size",
            "tokens.size:size",
            question="What does a larger vocabulary gain, and what does it cost?",
            words="sequence length, unknown tokens, UNK, compression",
        ),
        View(
            "zipf",
            "Zipf's law",
            "tokens.zipf:zipf",
            question="How much of a text do its commonest words make up?",
            words="word frequency, power law, long tail, rank, stop words",
        ),
    ],
    experiments=EXPERIMENTS,
    tab_resets=[],
)
