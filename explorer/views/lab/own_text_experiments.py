"""The "Try this" buttons of the views that train on a text."""

from explorer.views.spec import Experiment

SHORT_TEXT = {"source": "topics", "rounds": "1"}
SHORT_RUN = {"source": "stories", "own_steps": "150", "rounds": "1"}

OWN_TEXT_EXPERIMENTS = [
    Experiment(
        "From noise to words",
        "A few seconds of training are enough to spell: most of what it writes at the end are "
        "words of the text. It already guesses better than the bigram model.",
        {"view": "text", **SHORT_RUN},
    ),
    Experiment(
        "Too little text",
        "On a few pages the two curves part. The training loss goes on falling while the held-out "
        "loss rises: the network is learning the pages by heart, and not the language.",
        {"view": "text", **SHORT_TEXT},
    ),
    Experiment(
        "Watch a head form",
        "Nobody tells any head where to look. Within seconds, one gives the previous token several "
        "times the weight that it began with.",
        {"view": "text-heads", **SHORT_RUN},
    ),
]
