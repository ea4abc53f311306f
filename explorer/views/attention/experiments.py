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
TIRED = "The dog did not cross the street because it was too tired."
WIDE = "The dog did not cross the street because it was too wide."
LITTLE_ONE = "Tom met little Mia and big Ben. He called the little one."
BIG_ONE = "Tom met little Mia and big Ben. He called the big one."
BABY_BIRD = "Tom saw the baby bird."
BABY_AGAIN = "Tom saw the baby again."
TWO_SENTENCES = HEADS_SENTENCES | {"decoder": LITTLE_ONE, "encoder": BABY_BIRD}
OTHER_SENTENCES = {LITTLE_ONE: BIG_ONE, BABY_BIRD: BABY_AGAIN, TIRED: WIDE}
# In each model, the head that gives “dog” the most of the attention of “it”, in `TIRED`.
NOUN_HEADS = {"tiny-gpt": (2, 2), "tiny-bert": (2, 1)}


def opening(kind: str) -> dict[str, str]:
    """The settings that open the studied model's best head of this kind."""
    layer, head = bundled.known_head(STUDIED_MODEL, kind)
    return {"layer": str(layer), "head": str(head)}


def asking_about_it(model: str = STUDIED_MODEL) -> dict[str, str]:
    """The settings that open the attention of “it”, in the head that takes it for the dog."""
    layer, head = NOUN_HEADS[model]
    return {"text": TIRED, "token": "9", "layer": str(layer), "head": str(head)}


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
        "What is “it”?",
        "In this head, “it” gives over 90% of its attention to “dog”. The tab “Two sentences” "
        "shows where the same head goes wrong.",
        asking_about_it(),
    ),
    Experiment(
        "The query of “it”",
        "In this head, the key of “dog” lies furthest along the query of “it”.",
        {"tab": "geometry", **asking_about_it()},
    ),
    Experiment(
        "Ask for the token before",
        "In this head, whichever token you step to, the key of the one before it lies furthest "
        "along its query.",
        {"tab": "geometry", **opening("previous_token")},
    ),
    Experiment(
        "“it” cannot see ahead",
        "“Wide” makes “it” the street. But a decoder cannot use a word that comes later, so the "
        "weights of “it” are the same in both sentences, in every head.",
        {"tab": "two", "other": WIDE, **asking_about_it()},
    ),
    Experiment(
        "A later word decides",
        "tiny-bert has no mask. “the” looks to its noun, which is “bird” above and “baby” below.",
        {"tab": "two", "model": "tiny-bert"},
    ),
    Experiment(
        "Let it see ahead",
        "tiny-bert has no mask, so the last word does change the weights of “it”. But this small "
        "model still prefers “dog” in both sentences.",
        {"tab": "two", "model": "tiny-bert", "other": WIDE, **asking_about_it("tiny-bert")},
    ),
    Experiment(
        "Break the copying",
        "Without the previous-token head, no later head can tell what followed “little”, and the "
        "model's chance of the name falls below a fifth of what it was.",
        {"tab": "off", **switching_off("previous_token")},
    ),
    Experiment(
        "Switch off the last layer",
        "The name was found in an earlier layer, so it is still the first guess without all four "
        "of these heads.",
        {"tab": "off", "off": "12,13,14,15"},
    ),
    Experiment(
        "A hidden key",
        "This key comes after the query, so the mask adds −∞ to its score and its weight is 0.",
        {"tab": "cell", "token": "9", "key": "10"},
    ),
    Experiment(
        "A near miss",
        "The key of “Tom” scores within a fifth of the best. The softmax works on differences, and "
        "leaves it under 1%.",
        {"tab": "cell", "token": "9", "key": "1"},
    ),
    Experiment(
        "Find the copying heads",
        "No head of layer 0 is an induction head. It takes one layer to note what came before each "
        "token, and a later one to use that.",
        {"tab": "finder", "sort": "induction"},
    ),
    Experiment(
        "Find the sinks",
        "The weights must add up to 100%, so a head with nothing to find rests on the first token. "
        "Several heads give it more than half.",
        {"tab": "finder", "sort": "first"},
    ),
    Experiment(
        "See how it ends",
        "At the last snapshot, the best head of each kind scores above 0.8. At the first, none "
        "reached 0.2.",
        {"tab": "timelapse", "step": "12"},
    ),
    Experiment(
        "Follow the previous-token head",
        "Press play. This head's weight begins spread out, and gathers just under the diagonal.",
        {"tab": "timelapse", **opening("previous_token")},
    ),
]
