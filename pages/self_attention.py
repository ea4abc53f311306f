"""What is attention?"""

from explorer.views.self_attention.experiments import EXPERIMENTS
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Self-attention",
    lede="Attention lets each word fetch what it needs from the other words of its sentence.",
    views=[
        View("flow", "Step by step", "self_attention.flow:flow"),
        View("hand", "By hand", "self_attention.hand:hand"),
        View("softmax", "Softmax", "self_attention.softmax:softmax"),
        View("ladder", "From averaging", "self_attention.ladder:ladder"),
    ],
    experiments=EXPERIMENTS,
    tab_resets=["step", "token", "layer", "head", "start"],
)
