"""What both recall views say of their four models."""

from explorer import bundled
from explorer.analysis.recall_trials import MODELS
from explorer.figures.figure import Latex


def about_the_models() -> str:
    config = bundled.card(MODELS["memory"]).config
    return (
        "This is a synthetic task, and these four tiny models learned nothing else. Each has "
        f"{config['layers']} layers and a window of {config['window']}; the memory holds "
        f"{config['memory']} tokens."
    )


def reach_formula() -> Latex:
    config = bundled.card(MODELS["window"]).config
    layers = config["layers"]
    window = config["window"]
    return Latex(
        rf"\text{{window: }} {layers} \times ({window} - 1) = {layers * (window - 1)} \qquad "
        rf"\text{{XL: up to }} ({layers} + 1) \times {window} - 1 = {(layers + 1) * window - 1}"
    )
