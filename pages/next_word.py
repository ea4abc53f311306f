"""How does a neural network predict the next word?"""

from explorer.ui import parts
from explorer.ui.experiments.counting import NEXT_WORD
from explorer.ui.views import next_word

VIEWS = {
    "network": ("The network", next_word.show_network),
    "onehot": ("Why embeddings?", next_word.show_one_hot),
    "pairs": ("Text becomes examples", next_word.show_pairs),
    "toy": ("Watch a toy learn", next_word.show_toy),
    "rivals": ("Against counting, and tiny-gpt", next_word.show_rivals),
}

parts.header(
    "Next word",
    "A neural language model gives each word a learned vector, so what it learns about one word "
    "carries over to words like it.",
)
folds = parts.views(VIEWS)
parts.try_this(NEXT_WORD)
folds.show()
