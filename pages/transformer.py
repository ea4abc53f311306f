"""What happens to a token on its way through?"""

from explorer.views.self_attention.hand import hand
from explorer.views.self_attention.ladder import ladder
from explorer.views.spec import PageSpec, View
from explorer.views.transformer.experiments import EXPERIMENTS
from explorer.views.transformer.generate import generate
from explorer.views.transformer.inside import inside
from explorer.views.transformer.layers import layers
from explorer.views.transformer.senses import senses

PAGE = PageSpec(
    title="Inside a transformer",
    lede=(
        "Each token is a vector that passes through a stack of layers. In each, attention brings "
        "in other tokens, and a small network (the <i>MLP</i>) works on the result."
    ),
    views=[
        View("inside", "Follow a token", inside),
        View("layers", "Layer by layer", layers),
        View("generate", "Generate", generate),
        View("senses", "One word, two senses", senses),
        View("hand", "Attention by hand", hand, listed=False),
        View("ladder", "From averaging to attention", ladder, listed=False),
    ],
    experiments=EXPERIMENTS,
    tab_resets=["step", "token", "layer", "head", "start"],
)
