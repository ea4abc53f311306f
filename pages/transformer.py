"""What happens to a token on its way through?"""

from functools import partial

from explorer.views.self_attention.hand import hand
from explorer.views.self_attention.ladder import ladder
from explorer.views.spec import PageSpec, View
from explorer.views.transformer.chat import chat
from explorer.views.transformer.experiments import EXPERIMENTS
from explorer.views.transformer.generate import generate
from explorer.views.transformer.inside import inside
from explorer.views.transformer.layers import layers
from explorer.views.transformer.senses import senses
from explorer.views.transformer.zoom import zoom

# Links to the ladder at this address count their tokens in this sentence.
ladder_of_links = partial(ladder, example="The cat sat on the mat and slept.")

PAGE = PageSpec(
    title="Inside a transformer",
    lede=(
        "Each token becomes a list of numbers, and every layer adds to it, until the numbers "
        "can guess a word."
    ),
    views=[
        View("inside", "Follow a token", inside),
        View("zoom", "Zoom in", zoom),
        View("senses", "Two senses", senses),
        View("generate", "Generate", generate),
        View("chat", "Chat", chat),
        View("layers", "Layer by layer", layers),
        View("hand", "Attention by hand", hand, listed=False),
        View("ladder", "From averaging to attention", ladder_of_links, listed=False),
    ],
    experiments=EXPERIMENTS,
    tab_resets=["step", "token", "layer", "head", "rank", "start"],
)
