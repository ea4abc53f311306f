"""This page's "Try this" buttons."""

from explorer.views.spec import Experiment

TOPICS = {"source": "topics"}

EXPERIMENTS = [
    Experiment(
        "Colour by file",
        "The map was never told which file a sentence is from, yet most sentences lie next to one "
        "from their own file.",
        {"view": "map", **TOPICS, "colour": "file"},
    ),
    Experiment(
        "A sentence between topics",
        "This sentence is from the file on the ocean, but most of its nearest are about weather.",
        {"view": "map", **TOPICS, "passage": "79"},
    ),
    Experiment(
        "Share no word",
        "The text has none of these words, so keywords find nothing. Word vectors find the court.",
        {"view": "search", **TOPICS, "query": "attorney lawsuit felony"},
    ),
    Experiment(
        "A word with no vector",
        "Here keywords win. The word is too rare to have a vector, but the text has it.",
        {"view": "search", **TOPICS, "query": "kneads"},
    ),
    Experiment(
        "Dog bites man",
        "Keywords and word vectors give both sentences the same score, whoever does the biting.",
        {"view": "cases", "step": "2"},
    ),
    Experiment(
        "Say “not”",
        "Keywords and word vectors both put first the sentence that says the opposite.",
        {"view": "cases", "step": "1"},
    ),
    Experiment(
        "Swap the dog and the man",
        "The rows change places, and the two rows at the foot stay exactly as they were.",
        {"view": "pooling", "text": "The man bites the dog."},
    ),
    Experiment(
        "Add a “not”",
        "“not” is a common word, so it gets under a fifth of the weight, yet it flips the sense.",
        {"view": "pooling", "text": "The dog does not bite the man."},
    ),
    Experiment(
        "Passages too small",
        "The best passage begins with “It”, and the model is never told what that stands for.",
        {
            "view": "retrieval",
            **TOPICS,
            "query": "What keeps the moon in orbit?",
            "size": "10",
            "count": "1",
        },
    ),
    Experiment(
        "Large enough",
        "Now the passage holds the sentence before too, which names gravity.",
        {
            "view": "retrieval",
            **TOPICS,
            "query": "What keeps the moon in orbit?",
            "size": "100",
            "count": "1",
        },
    ),
    Experiment(
        "Ask what the text never says",
        "The text has nothing on Rome, yet three passages are handed over all the same.",
        {"view": "retrieval", **TOPICS, "query": "Who was the first emperor of Rome?"},
    ),
]
