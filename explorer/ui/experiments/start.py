"""Examples for the home page and the visitor's text."""

from explorer.ui.experiments import Experiment

HOME_SENTENCE = "Tom saw little Lily at the park. He waved to little"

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
        "With about 200,000 words there is something to learn: on the map, “mom” has “mommy” among "
        "its ten neighbours.",
        {"source": "stories"},
    ),
]
