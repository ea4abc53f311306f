"""This page's opening examples, and its "Try this" buttons."""

from explorer.views.spec import Experiment

COPYING = "Tom met little Mia and big Ben. He waved to little"
INDIRECT_OBJECT = "When John and Mary went to the store, John gave a drink to"
BLANK = "The dog wagged its ___ and ran to the park."
SENTENCES = {"decoder": COPYING, "encoder": BLANK, "translator": "I have a black cat."}
ANIMAL = "The animal did not cross the street because it was too tired."
# The changed text that "Swap and see" opens with, for each example.
CHANGED = {
    COPYING: "Tom met old Mia and big Ben. He waved to little",
    INDIRECT_OBJECT: "When John and Mary went to the store, Mary gave a drink to",
}

_WANG = {"model": "gpt2", "text": INDIRECT_OBJECT, "a": "Mary", "b": "John"}

EXPERIMENTS = [
    Experiment(
        "Why Mia, and not Ben?",
        "Both names are in the text. Leaving out “Mia” lowers the difference most, and leaving "
        "out its rival, “Ben”, raises it.",
        {"a": "Mia", "b": "Ben"},
    ),
    Experiment(
        "A name that it never saw",
        "The model finishes an invented name. Its first mention matters more than all the words "
        "between the two put together.",
        {"text": "Tom had a dog named Zog. He went to the park with Z"},
    ),
    Experiment(
        "Fill a blank",
        "An encoder looks both ways, so a word after the blank can decide it: here “barked”.",
        {"model": "tiny-bert", "text": "The ___ barked at the door.", "a": "dog", "b": "girl"},
    ),
    Experiment(
        "Who chose between the names?",
        "Three heads of layer 1 do more than any other head to put “Mia” above “Ben”. In each, the "
        "last token looks at “Mia” most.",
        {"view": "parts", "a": "Mia", "b": "Ben"},
    ),
    Experiment(
        "A head that seems idle",
        "Layer 0, head 0 adds under a fiftieth of the difference. Yet “Swap and see” shows that "
        "the copying depends on it: it works through later heads.",
        {"view": "parts", "layer": "0", "head": "0"},
    ),
    Experiment(
        "GPT-2's name movers",
        "As Wang et al. (2022) found, heads L9H9 (layer 9, head 9), L10H0 and L9H6 push most "
        "for “Mary”, and L11H10 and L10H7 push most against her. The full app "
        "downloads gpt2 for this.",
        {"view": "parts", **_WANG},
    ),
    Experiment(
        "Change the name itself",
        "The name is fetched straight from where it stands, by heads of layer 1. The "
        "previous-token head now restores next to nothing.",
        {"view": "swap", "changed": COPYING.replace("Mia", "Sue"), "a": "Mia", "b": "Sue"},
    ),
    Experiment(
        "Who gave the drink?",
        "With “Mary” as the giver, gpt2 prefers “John”. Layer 8, head 10, one of Wang et "
        "al.'s S-inhibition heads, restores a quarter, and layer 10, head 7 works against "
        "the answer. The full app downloads gpt2 for this.",
        {"view": "swap", "changed": CHANGED[INDIRECT_OBJECT], **_WANG},
    ),
    Experiment(
        "From a name to the word before",
        "One head gives “little” over 90% of the attention of “Mia”: the previous-token head.",
        {"view": "link", "token": "4", "key": "3"},
    ),
    Experiment(
        "What is “it”?",
        "The best of DistilBERT's 72 heads gives “animal” 63% of the attention of “it”. "
        "The full app downloads DistilBERT for this.",
        {
            "view": "link",
            "model": "distilbert-base-uncased",
            "text": ANIMAL,
            "token": "9",
            "key": "2",
        },
    ),
]
