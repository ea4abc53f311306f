"""This page's "Try this" buttons."""

from explorer.views.spec import Experiment

EXPERIMENTS = [
    Experiment(
        "No merges at all",
        "With no merges, BPE's tokens are the text's bytes: one for each of these letters.",
        {"source": "stories", "view": "split", "merges": "0", "text": "happy dog"},
    ),
    Experiment(
        "Another script",
        "No word of this has an id, yet BPE still spells it, three bytes to a character.",
        {"source": "stories", "view": "split", "text": "北海道"},
    ),
    Experiment(
        "Watch a word form",
        "The three bytes of “the” and the space before it become one token within ten merges.",
        {"source": "stories", "view": "merges", "text": "in the", "step": "9"},
    ),
    Experiment(
        "Skip to merge 150",
        "After 150 merges, the sentence has fewer than half as many tokens as it had bytes.",
        {"source": "stories", "view": "merges", "text": "Once upon a time", "step": "149"},
    ),
    Experiment(
        "A text on many topics",
        "New topics bring new words: more than a fifth of them have no id. BPE spells them all.",
        {"source": "topics", "view": "size"},
    ),
    Experiment(
        "A few words do most of the work",
        "The 100 commonest words cover more than half of this text.",
        {"source": "stories", "view": "zipf", "top": "100"},
    ),
    Experiment(
        "Only ten words",
        "Ten words alone make up more than a fifth of this text.",
        {"source": "stories", "view": "zipf", "top": "10"},
    ),
]
