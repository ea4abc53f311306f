"""This page's opening example, and its "Try this" buttons."""

from explorer.views.spec import Experiment

SENTENCE = "The little dog ran to the park to play."

EXPERIMENTS = [
    Experiment(
        "Take the mask away",
        "With no mask, tokens give weight to later ones. That suits an encoder such as BERT, which "
        "fills blanks, but not a model that must predict what comes next.",
        {"mask": "bidirectional"},
    ),
    Experiment(
        "Change the future",
        "Under the causal mask, no row before the edit changes, to the last digit. With no mask, "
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
]
