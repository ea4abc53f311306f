"""Each page's opening example and its "Try this" buttons.

An experiment is an address and a claim. `tests/ui/test_experiments.py` checks every claim against
the shipped weights.
"""

from dataclasses import dataclass

from explorer.ui import bundled

HOME_SENTENCE = "Tom saw little Lily at the park. He waved to little"
HEADS_SENTENCE = "Tom saw little Lily. He waved to little Lily."
MASKS_SENTENCE = "The little dog ran to the park to play."
POSITIONS_SENTENCE = "I saw the cat and the dog"


@dataclass(frozen=True)
class Experiment:
    label: str
    claim: str
    settings: dict[str, str]
    head: str | None = None  # A kind of head, to be looked up in the model's card.

    def address(self) -> dict[str, str]:
        if self.head is None:
            return self.settings
        layer, head = bundled.known_head("tiny-gpt", self.head)
        return {**self.settings, "layer": str(layer), "head": str(head)}


HOME = [
    Experiment(
        "Change the name",
        "The head looks at whatever followed “little” last time, and the guess follows it. A head "
        "that copies like this is called an induction head.",
        {"text": "Tom saw little Ben at the park. He waved to little"},
    ),
    Experiment(
        "Invent a name",
        "The model has no token for this name, so it reads it in pieces. Given the first piece "
        "again, it copies the next.",
        {"text": "One day, Zorbo found a ball. Then Z"},
    ),
    Experiment(
        "Look one step back",
        "This head mostly looks at the token just before. It is how a later head can know what "
        "followed what.",
        {"role": "previous", "text": HOME_SENTENCE},
    ),
]

TEXT = [
    Experiment(
        "A text too small to learn from",
        "These documents hold under 20,000 words. The loss falls all the same, because the models "
        "learn the sentences by heart.",
        {"source": "topics"},
    ),
    Experiment(
        "A text large enough",
        "With about 200,000 words there is something to learn: on the map, “mom” has “dad” among "
        "its ten neighbours.",
        {"source": "stories"},
    ),
]

MAP = [
    Experiment(
        "Days of the week",
        "Nobody told the model what a weekday is. The other six are among its ten neighbours, "
        "because they turn up in the same kinds of sentence.",
        {"word": "tuesday"},
    ),
    Experiment(
        "Opposites are neighbours",
        "“hot” is closer to “cold” than to “table”, and “good” to “bad”: opposites keep the same "
        "company.",
        {"view": "cosines", "words": "hot cold good bad table"},
    ),
    Experiment(
        "The same vectors, by PCA",
        "The list of neighbours has not changed, but the dots nearest to “violin” are now mostly "
        "other words. PCA keeps only two directions of a hundred.",
        {"word": "violin", "method": "pca"},
    ),
]

COMPARE = [
    Experiment(
        "Where they agree",
        "Months are used so much alike that the two models share at least eight of ten neighbours.",
        {"word": "october"},
    ),
    Experiment(
        "Where they part",
        "This word has several senses and only one vector. CBOW finds verbs near it and skip-gram "
        "finds a band, so they share none of its ten neighbours.",
        {"word": "lead"},
    ),
    Experiment(
        "Does frequency matter?",
        "The models agree less on the rarest words than on words seen a few thousand times.",
        {"view": "frequency"},
    ),
]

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
]
