"""This page's example, and its "Try this" buttons."""

from explorer.views.spec import Experiment

SENTENCE = "Tom saw little Lily at the park. He waved to little"

EXPERIMENTS = [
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
        {"role": "previous", "text": SENTENCE},
    ),
]
