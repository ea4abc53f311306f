"""This page's examples, and its "Try this" buttons."""

from explorer.views.spec import Experiment

WORDS = "dog cat fish car truck piano guitar"
FEW_WORDS = "cat dog decade piano"
TWO_WORDS = "king queen"

EXPERIMENTS = [
    Experiment(
        "Colours, numbers and days",
        "Nobody told the model about these groups, yet each word lands nearest to one of its kind.",
        {"view": "numbers", "words": "red green blue two three monday friday", "step": "0"},
    ),
    Experiment(
        "Two numbers can mislead",
        "With two numbers, car lies closer to dog than to truck. Step on: the third mends that.",
        {"view": "numbers", "words": "cat dog apple banana car truck piano violin", "step": "0"},
    ),
    Experiment(
        "Make a right angle",
        "The two products cancel, so the dot product and the cosine are 0.",
        {"view": "arrows", "arrows": "4,2,-2,4"},
    ),
    Experiment(
        "Halve one arrow",
        "The dot product halves, from 12 to 6. The cosine stays 0.65, since the angle is the same.",
        {"view": "arrows", "arrows": "4,1,1,2"},
    ),
    Experiment(
        "A cat and a kitten",
        "By id, cat is next to teeth and over 20,000 places from kitten. Step on: the learned "
        "vectors put kitten nearest.",
        {"view": "onehot", "words": "cat kitten teeth", "step": "0"},
    ),
    Experiment(
        "Two words for one thing",
        "Even big and large have a one-hot cosine of 0. Step on: their learned one is above 0.5.",
        {"view": "onehot", "words": "big large violin", "step": "1"},
    ),
    Experiment(
        "Unrelated words",
        "The products go up and down and nearly cancel, so the arrows are almost at right angles.",
        {"view": "cosine", "a": "cat", "b": "democracy"},
    ),
    Experiment(
        "Opposites",
        "Opposites are used in the same kinds of sentence, so their cosine is high, and not −1.",
        {"view": "cosine", "a": "good", "b": "bad"},
    ),
]
