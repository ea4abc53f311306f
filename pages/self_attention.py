"""What is attention?"""

from explorer.views.self_attention.experiments import EXPERIMENTS
from explorer.views.self_attention.flow import flow
from explorer.views.self_attention.hand import hand
from explorer.views.self_attention.ladder import ladder
from explorer.views.self_attention.softmax import softmax
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Self-attention",
    lede="Attention lets each word fetch what it needs from the other words of its sentence.",
    views=[
        View("flow", "Step by step", flow),
        View("hand", "By hand", hand),
        View("softmax", "Softmax", softmax),
        View("ladder", "From averaging", ladder),
    ],
    experiments=EXPERIMENTS,
    tab_resets=["step", "token", "layer", "head", "start"],
)
