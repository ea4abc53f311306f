"""What happens to a token on its way through?"""

from explorer.views.spec import PageSpec, View
from explorer.views.transformer.experiments import EXPERIMENTS

PAGE = PageSpec(
    title="Inside a transformer",
    lede=(
        "Each token becomes a list of numbers, and every layer adds to it, until the numbers "
        "can guess a word."
    ),
    views=[
        View("inside", "Follow a token", "transformer.inside:inside"),
        View("senses", "Two senses", "transformer.senses:senses"),
        View("generate", "Generate", "transformer.generate:generate"),
        View("chat", "Chat", "transformer.chat:chat", needs="an open model"),
        View("layers", "Layer by layer", "transformer.layers:layers"),
    ],
    experiments=EXPERIMENTS,
    tab_resets=["step", "token", "layer", "head", "rank", "start"],
)
