"""This page's "Try this" buttons."""

from explorer.views.spec import Experiment

EXPERIMENTS = [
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
        "Shuffle the words",
        "The words of “once upon a time” are far more surprising in another order.",
        {"source": "stories", "view": "surprise", "text": "time a upon once"},
    ),
    Experiment(
        "Smooth by adding one",
        "Adding one to every count does worse on new text than Kneser-Ney, at every order above 1.",
        {"source": "stories", "view": "perplexity", "smoothing": "add-k"},
    ),
    Experiment(
        "No smoothing",
        "On the text that it counted, each order does better than the last. On new text, order 5 "
        "is infinitely surprised.",
        {"source": "stories", "view": "perplexity", "smoothing": "mle"},
    ),
    Experiment(
        "Counts alone",
        "Without smoothing, order 5 copies more of its words from the text than order 2 does.",
        {"source": "stories", "view": "generate", "smoothing": "mle"},
    ),
    Experiment(
        "Give it a start",
        "Orders 3 to 5 all follow “once upon a” with “time”.",
        {"source": "stories", "view": "generate", "context": "once upon a"},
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
