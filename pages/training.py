"""What does one training step do?"""

from explorer.ui import parts
from explorer.ui.experiments.embeddings import TRAINING
from explorer.ui.views import training, update

VIEWS = {
    "pairs": ("Text becomes examples", training.show_pairs),
    "update": ("One update", update.show_update),
    "play": ("Watch it learn", training.show_play),
    "guess": ("The trained models guess", training.show_guesses),
}

parts.header(
    "Training, step by step",
    "word2vec slides a window over a text and plays a guessing game. After each guess it nudges a "
    "few vectors, so that it would do a little better next time.",
)
folds = parts.views(VIEWS, resets=["step", "window"])
parts.try_this(TRAINING)
folds.show()
