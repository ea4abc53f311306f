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
        "With positions off, each word's output is the same in either order. Step on: with them "
        "on, none is.",
        {"view": "order", "positions": "0"},
    ),
    Experiment(
        "Who gave it to whom?",
        "With positions on, even the words that stayed put come out different, since they attend "
        "to the two that moved.",
        {"view": "order", "text": "Tom gave it to Lily", "positions": "1"},
    ),
    Experiment(
        "A slow pair of columns",
        "Here all the arrows are nearly alike, and the two copies of “the” end less than 0.1 "
        "apart. Slow columns tell only distant positions apart.",
        {"view": "shift", "pair": "30"},
    ),
    Experiment(
        "Go 19 places on",
        "Column 0 reads about −0.5 at position 31, as it did at 12. The slow column 16 has gone "
        "from 0.93 to 0.04.",
        {"view": "waves", "position": "31"},
    ),
    Experiment(
        "Almost a whole turn",
        "The fastest pair repeats every 6.28 positions, so an offset of 6 turns it nearly back to "
        "where it began.",
        {"view": "rotation", "offset": "6", "pair": "0", "step": "0"},
    ),
    Experiment(
        "A short-sighted head",
        "ALiBi's first head takes 0.5 off for each token of distance, so the last query gives "
        "itself over ten times the weight of the first key.",
        {"view": "others", "scheme": "alibi", "head": "0"},
    ),
    Experiment(
        "Deep in a long text",
        "The index is now hundreds of times the word's size, and the fractions can hardly be told "
        "apart. The waves are no larger than before.",
        {"view": "schemes", "before": "500", "after": "500"},
    ),
]
