"""This page's examples, and its "Try this" buttons."""

from explorer.views.spec import Experiment

SENTENCE = "I saw the cat and the dog"
ORDER_SENTENCE = "dog bites man"

EXPERIMENTS = [
    Experiment(
        "Check one by hand",
        "At width 3, position 3 is [0.14112, −0.98999, 0.00646]. If your calculator gives 0.05 for "
        "the first, it is set to degrees.",
        {"view": "table", "length": "5", "width": "3", "position": "3", "column": "0"},
    ),
    Experiment(
        "Shrink the base",
        "With a base of 2 every wave is fast, and positions six apart look more alike than "
        "positions three apart.",
        {"view": "similarity", "base": "2", "width": "8"},
    ),
    Experiment(
        "Dog bites man",
        "With positions off, each token's output is the same in either order. With them on, none "
        "is.",
        {"view": "order"},
    ),
    Experiment(
        "Deep in a long text",
        "The index is now hundreds of times the word's size, and the fractions can hardly be told "
        "apart. The waves are no larger than before.",
        {"view": "schemes", "before": "500", "after": "500"},
    ),
]
