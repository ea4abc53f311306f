"""This page's examples and "Try this" buttons."""

from explorer.views.spec import Experiment

SENTENCE = "I have a black cat."
LONG_SENTENCE = (
    "When I got home yesterday, my brother was reading a book in the garden with his friends."
)

EXPERIMENTS = [
    Experiment(
        "Words change places",
        "French puts “rouge” after “voiture”. Both models read “car” before they go back for "
        "“red”.",
        {"view": "steps", "text": "She bought a red car.", "step": "5"},
    ),
    Experiment(
        "A long sentence",
        "However long the sentence, the lines keep pace: both models look at “friends” to write "
        "“amis”.",
        {"view": "steps", "text": LONG_SENTENCE},
    ),
    Experiment(
        "A sentence that fits",
        "One vector is enough for a short sentence: all three models write the same French.",
        {"view": "length", "text": SENTENCE},
    ),
    Experiment(
        "A sentence too long for one vector",
        "With attention, the GRU still reaches the friends (“amis”) at the end. With one fixed "
        "vector, it has lost them.",
        {"view": "length", "text": LONG_SENTENCE},
    ),
    Experiment(
        "Hold the GRU's gate shut",
        "A GRU that keeps most of its state at each step still passes back over a tenth of its "
        "gradient from 50 tokens away. It must still take those 50 steps in turn.",
        {"view": "rnn", "keep": "4"},
    ),
    Experiment(
        "Add two words",
        "With two more words, the RNN needs 8 steps instead of 6. Attention still needs one.",
        {"view": "rnn", "text": "I have a big old black cat."},
    ),
]
