"""The stops on a token's way through one layer: the vectors to show at each, and what to say."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from explorer.analysis.journey import Journey, Part
from explorer.figures import safe
from explorer.figures.panels import Strip

# A "norm" and its "part" are on a branch, which leaves the stream and comes back at a "join".
Role = Literal["input", "norm", "part", "join", "output"]

WORK_OF = {
    "attention": "The heads gather values from the tokens that it sees (shaded by mean weight)",
    "cross": "Its queries meet the encoder's keys and values (shaded by their mean weight)",
    "mlp": "The MLP works on this token alone: it widens the vector, bends it, and narrows it",
}


@dataclass(frozen=True)
class Stop:
    """One box of the diagram."""

    name: str
    role: Role
    strips: list[Strip]
    about: str
    colour: str = "accent"
    own_weights: np.ndarray | None = None  # On the tokens of its own text, as the heads' mean.
    source_weights: np.ndarray | None = None  # On those of the text that it translates.
    is_cut: bool = False  # Whether the stream from above is kept out of this join.


def list_stops(journey: Journey, layer: int, *, is_causal: bool) -> list[Stop]:
    names = {
        "attention": "Attention, causal" if is_causal else "Attention, both ways",
        "cross": "Attention to the English",
        "mlp": "MLP",
    }
    stops = input_stops(journey)
    for kind, part in journey.layers[layer].items():
        stops += [norm_stop(part), part_stop(part, kind, names[kind]), join_stop(part)]
    return [*stops, output_stop(journey)]


def input_stops(journey: Journey) -> list[Stop]:
    word = Strip("word", journey.word)
    position = Strip("position", journey.position)
    total = Strip("sum", journey.word + journey.position, colour="accent")
    size = len(journey.word)
    about_embedding = (
        f"Its id picks one row of the token table: {size} learned numbers, multiplied by √{size}, "
        "and the same wherever it stands."
    )
    about_position = (
        "Its position's waves are added. The sum begins the residual stream, which every layer "
        "reads and adds to."
    )
    return [
        Stop("Embedding", "input", [word], about_embedding),
        Stop("+ position", "input", [word, position, total], about_position),
    ]


def norm_stop(part: Part) -> Stop:
    strips = [Strip("stream", part.before), Strip("normalised", part.normed)]
    about = (
        f"A copy of the stream, of length {length(part.before)}, is normalised and then scaled by "
        f"learned weights, to length {length(part.normed)}, for the next part to read."
    )
    return Stop("Norm", "norm", strips, about, colour="muted")


def part_stop(part: Part, kind: str, name: str) -> Stop:
    strips = [Strip("normalised", part.normed), Strip("output", part.output, colour="value")]
    about = (
        f"{WORK_OF[kind]}. The output, of length {length(part.output)}, will join a stream of "
        f"length {length(part.before)}."
    )
    if part.weights is None:
        return Stop(name, "part", strips, about, colour="value")
    weights = part.weights.mean(axis=0)
    if kind == "cross":
        return Stop(name, "part", strips, about, colour="key", source_weights=weights)
    return Stop(name, "part", strips, about, colour="key", own_weights=weights)


def join_stop(part: Part) -> Stop:
    strips = [
        Strip("stream", part.before),
        Strip("output", part.output, colour="value"),
        Strip("new stream", part.after, colour="accent"),
    ]
    if not part.has_residual:
        about = (
            "With this connection off, the output replaces the stream: nothing is left but what "
            "attention passed on."
        )
        return Stop("no residual", "join", strips, about, is_cut=True)
    about = (
        f"The output is added to the stream, whose length goes from {length(part.before)} to "
        f"{length(part.after)}. Nothing is overwritten."
    )
    return Stop("+ residual", "join", strips, about)


def output_stop(journey: Journey) -> Stop:
    strips = [
        Strip("last stream", journey.layers[-1]["mlp"].after),
        Strip("normalised", journey.normed, colour="accent"),
    ]
    about = (
        "After the last layer, the vector is multiplied with every row of the token table. Those "
        "scores, the logits, become probabilities."
    )
    return Stop("Norm, logits, softmax", "output", strips, about)


def length(vector: np.ndarray) -> str:
    return safe.number(float(np.linalg.norm(vector)), digits=1)
