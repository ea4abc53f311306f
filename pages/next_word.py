"""How does a neural network predict the next word?"""

from explorer.views.next_word.experiments import EXPERIMENTS
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Next word",
    lede=(
        "A neural language model gives each word a learned vector, so what it learns about one "
        "word carries over to words like it."
    ),
    views=[
        View("network", "The network", "next_word.network:network"),
        View("pairs", "Its examples", "next_word.pairs:pairs"),
        View("rivals", "Three models", "next_word.rivals:rivals"),
    ],
    experiments=EXPERIMENTS,
)
