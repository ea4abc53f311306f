"""This page's opening example, and its "Try this" buttons."""

from explorer.views.spec import Experiment

SENTENCE = "The little dog ran to the park to play."

EXPERIMENTS = [
    Experiment(
        "Take the mask away",
        "With no mask, every answer is in sight, and tokens give weight to later ones. That suits "
        "a model that fills blanks, such as BERT, but not one that predicts the next word.",
        {"mask": "bidirectional"},
    ),
    Experiment(
        "Change the future",
        "Under the causal mask, no token before the edit changes, to the last digit. With no mask, "
        "they all do.",
        {"view": "edit", "edit": "7", "with": "house"},
    ),
    Experiment(
        "Padding is not causal",
        "A padding mask hides the fillers' columns and nothing else: the real tokens get the "
        "weights that they would get with no fillers and no mask.",
        {"mask": "padding", "size": "3"},
    ),
    Experiment(
        "A window of three",
        "Each token sees itself and the two before it, however long the text is.",
        {"mask": "window", "size": "3"},
    ),
    Experiment(
        "Change the past",
        "The mask only hides what comes later. An edit of the first word reaches every token "
        "after it.",
        {"view": "edit", "edit": "1", "with": "A"},
    ),
    Experiment(
        "Let it peek",
        "With every answer in sight, the mean loss falls by more than half. The model has not "
        "become better: when it writes, there is no next word to look at.",
        {"view": "loss", "mask": "bidirectional"},
    ),
    Experiment(
        "See only yourself",
        "With a window of one, no token sees another. The test is still fair, but the mean loss "
        "is higher than under the causal mask.",
        {"view": "loss", "mask": "window", "size": "1"},
    ),
]
