"""How does a decoder read its source?"""

from explorer.ui import parts
from explorer.ui.experiments.transformer import TRANSLATION
from explorer.ui.views import translation

VIEWS = {
    "steps": ("Step by step", translation.show_decoding),
    "length": ("The bottleneck", translation.show_lengths),
    "rnn": ("Why not RNNs?", translation.show_recurrence),
}

parts.header(
    "Translation",
    "Attention began here: before writing each French token, the decoder looks back at the "
    "English. A <i>GRU</i> is a recurrent network (RNN), which reads one token at a time.",
)
folds = parts.views(VIEWS, resets=["step", "start"])
parts.try_this(TRANSLATION)
folds.show()
