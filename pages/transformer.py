"""What happens to a token on its way through?"""

from explorer.ui import parts
from explorer.ui.experiments.transformer import TRANSFORMER
from explorer.ui.views import building, inside, outputs

VIEWS = {
    "inside": ("Follow a token", inside.show),
    "hand": ("Attention by hand", building.show_hand),
    "ladder": ("From averaging to attention", building.show_ladder),
    "layers": ("Layer by layer", outputs.show_layers),
    "generate": ("Generate", outputs.show_generation),
    "senses": ("One word, two senses", outputs.show_senses),
}

parts.header(
    "Inside a transformer",
    "Each token is a vector that passes through a stack of layers. In each, attention brings in "
    "other tokens, and a small network (the <i>MLP</i>) works on the result.",
)
folds = parts.views(VIEWS, resets=["step", "token", "layer", "head", "start", "model"])
parts.try_this(TRANSFORMER)
folds.show()
