"""Examples for positions, masks and heads."""

from explorer.ui.experiments import Experiment

MASKS_SENTENCE = "The little dog ran to the park to play."
POSITIONS_SENTENCE = "I saw the cat and the dog"
HEADS_SENTENCES = {
    "decoder": "Tom saw little Lily. He waved to little Lily.",
    "encoder": "Tom saw little Lily. He waved to little Lily.",
    "translator": "I have a black cat.",
}
OFF_SENTENCES = HEADS_SENTENCES | {
    "decoder": "Tom saw little Lily at the park. He waved to little",
    "encoder": "The dog wagged its ___ and ran to the park.",
}

POSITIONS = [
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

MASKS = [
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

HEADS = [
    Experiment(
        "The previous-token head",
        "Most of the weight lies just under the diagonal: each token looks at the one before it.",
        {"view": "heatmap"},
        head="previous_token",
    ),
    Experiment(
        "The induction head",
        "These words make no sense, but they repeat. The second time round, each looks at the word "
        "that followed it the first time.",
        {
            "view": "heatmap",
            "text": "So we say fish ball cake door hat tree fish ball cake door hat",
        },
        head="induction",
    ),
    Experiment(
        "“it” cannot see ahead",
        "Change “tired” to “wide”, and the weights of “it” stay the same in every head. A decoder "
        "cannot use a word that comes later.",
        {"text": "The dog did not cross the street because it was too tired.", "token": "9"},
    ),
    Experiment(
        "Break the copying",
        "Without the previous-token head, no later head can tell what followed “little”, and the "
        "model's chance of the name falls below a fifth of what it was.",
        {"tab": "off", "off": "0"},
    ),
]
