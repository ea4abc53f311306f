"""How does a neural network predict the next word?"""

from explorer.views.next_word.experiments import EXPERIMENTS
from explorer.views.next_word.network import network
from explorer.views.next_word.one_hot import one_hot
from explorer.views.next_word.pairs import pairs
from explorer.views.next_word.rivals import rivals
from explorer.views.next_word.toy import toy
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Next word",
    lede=(
        "A neural language model gives each word a learned vector, so what it learns about one "
        "word carries over to words like it."
    ),
    views=[
        View("network", "The network", network),
        View("pairs", "Its examples", pairs),
        View("rivals", "Three models", rivals),
        # Students meet these on /vectors and /training. Old links still open them here.
        View("onehot", "Why vectors?", one_hot, listed=False),
        View("toy", "Watch a toy learn", toy, listed=False),
    ],
    experiments=EXPERIMENTS,
)
