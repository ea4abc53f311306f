"""This page's opening examples, and its "Try this" buttons."""

from explorer import bundled
from explorer.views.spec import Experiment

STUDIED_MODEL = "tiny-gpt"  # Its card names its heads, and its training was recorded.

# For each family of model.
HEADS_SENTENCES = {
    "decoder": "Tom saw little Lily. He waved to little Lily.",
    "encoder": "Tom saw little Lily. He waved to little Lily.",
    "translator": "I have a black cat.",
}
OFF_SENTENCES = HEADS_SENTENCES | {
    "decoder": "Tom saw little Lily at the park. He waved to little",
    "encoder": "The dog wagged its ___ and ran to the park.",
}


def opening(kind: str) -> dict[str, str]:
    """The settings that open the studied model's best head of this kind."""
    layer, head = bundled.known_head(STUDIED_MODEL, kind)
    return {"layer": str(layer), "head": str(head)}


def switching_off(kind: str) -> dict[str, str]:
    layer, head = bundled.known_head(STUDIED_MODEL, kind)
    return {"off": str(layer * bundled.card(STUDIED_MODEL).config["heads"] + head)}


EXPERIMENTS = [
    Experiment(
        "The previous-token head",
        "Most of the weight lies just under the diagonal: each token looks at the one before it.",
        {"view": "heatmap", **opening("previous_token")},
    ),
    Experiment(
        "The induction head",
        "These words make no sense, but they repeat. The second time round, each looks at the word "
        "that followed it the first time.",
        {
            "view": "heatmap",
            "text": "So we say fish ball cake door hat tree fish ball cake door hat",
            **opening("induction"),
        },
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
        {"tab": "off", **switching_off("previous_token")},
    ),
]
