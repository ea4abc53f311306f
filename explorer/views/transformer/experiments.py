"""This page's examples and "Try this" buttons."""

from explorer.views.spec import Experiment

SENTENCES = {  # By the model's family.
    "decoder": "The little dog was happy and wagged his",
    "encoder": "The dog wagged its ___ and ran to the park.",
    "translator": "I have a black cat.",
}
SENSES = {
    "a": "The kids play in the park. | They like to play with toys. | Can I play with you?",
    "b": "She wrote a famous play. | The play was in a theatre. | We watched a play on the stage.",
}

EXPERIMENTS = [
    Experiment(
        "Cut a residual",
        "The model was all but sure of “tail”. With one residual connection off, it gives that "
        "word less than 5%.",
        {"view": "inside", "residual": "0", "step": "4"},
    ),
]
