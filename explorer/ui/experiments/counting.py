"""Examples for tokens, n-grams, counts and the next word."""

from explorer.ui.experiments import Experiment

TOKENS = [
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
        "A few words do most of the work",
        "The 100 commonest words cover more than half of this text.",
        {"source": "stories", "view": "zipf", "top": "100"},
    ),
]

NGRAMS = [
    Experiment(
        "One unseen pair",
        "Plain counting calls this sentence impossible. With smoothing, it is merely unlikely.",
        {
            "source": "stories",
            "view": "surprise",
            "order": "2",
            "text": "the happy tree ate a cake",
        },
    ),
    Experiment(
        "An unseen context",
        "These two words never occur together, so counting alone has nothing to say.",
        {"source": "stories", "view": "next", "smoothing": "mle", "context": "tree ate"},
    ),
    Experiment(
        "Add one to everything",
        "Add-one smoothing gives most of the probability to words that never followed this "
        "context.",
        {"source": "stories", "view": "next", "smoothing": "add-k", "context": "a red"},
    ),
]

COUNTS = [
    Experiment(
        "A word that is everywhere",
        "“the” is in every document, so each use weighs the least possible: 1.",
        {"view": "tfidf", "source": "topics", "row": "0"},
    ),
    Experiment(
        "From counts to PPMI",
        "“the” has large counts with nearly everything, but under PPMI its row fades.",
        {"view": "ppmi", "source": "stories", "measure": "ppmi"},
    ),
    Experiment(
        "Find the recipe",
        "The search finds the document on baking.",
        {"view": "documents", "source": "topics", "query": "flour and oven"},
    ),
]

NEXT_WORD = [
    Experiment(
        "A context never seen",
        "The trigram model has never met these last two words together. The network has met "
        "others like them, and still expects “tail”.",
        {"view": "rivals", "text": "The dog was happy and wagged my"},
    ),
    Experiment(
        "Skip to the end of training",
        "Words that are followed by the same words have moved together: each animal is nearest to "
        "another.",
        {"view": "toy", "step": "99"},
    ),
]
