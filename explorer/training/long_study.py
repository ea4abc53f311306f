"""The recipe for `long-study`: how long each kind of layer takes. It reads no data.

The networks are untrained, which changes no timing. They have the size of `block-recurrent`.
"""

import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import product
from typing import Any

import torch

from explorer.attention import masks, reach
from explorer.cards import Card
from explorer.models.config import TransformerConfig
from explorer.models.long.config import LongConfig
from explorer.models.long.gates import GATES, UPDATES
from explorer.models.long.network import LongTransformer, build
from explorer.models.transformer import Transformer
from explorer.training.run import Report, Run

NOTES = [
    "`reading` holds (tokens, milliseconds) for one forward pass that keeps its weights. "
    "`variants` holds the milliseconds for a forward and backward pass on `rows` × `length` "
    "tokens.",
    "Times are processor time on one thread, the median of `repeats`.",
]


@dataclass(frozen=True)
class Recipe:
    config: LongConfig = LongConfig(vocab=4096)  # noqa: RUF009  # It is frozen.
    lengths: tuple[int, ...] = (256, 512, 1024, 2048, 4096)
    rows: int = 4
    length: int = 512
    repeats: int = 5


def reader(kind: str, config: LongConfig, length: int) -> Callable[[], object]:
    """One forward pass over `length` tokens, ready to be run."""
    ids = torch.randint(config.vocab, (1, length))
    if kind != "full":
        return torch.no_grad()(partial(build(replace(config, kind=kind)).read, ids))  # type: ignore[arg-type]
    plain = TransformerConfig(
        config.vocab, length, config.layers, config.heads, config.d_model, config.d_mlp
    )
    return torch.no_grad()(partial(Transformer(plain), ids, torch.from_numpy(masks.causal(length))))


def train(run: Run, recipe: Recipe | None = None) -> Iterator[Report]:
    recipe = recipe or Recipe()
    torch.set_num_threads(1)
    torch.manual_seed(run.seed)
    reading, variants = {}, []
    for kind, name in reach.KINDS.items():
        yield Report(f"Timing: {name}")
        reading[kind] = [
            (n, _time(reader(kind, recipe.config, n), recipe.repeats)) for n in recipe.lengths
        ]

    yield Report("Timing the cell's variants")
    ids = torch.randint(recipe.config.vocab, (recipe.rows, recipe.length))
    for feedback, gate, update in product((False, True), GATES, UPDATES):
        choice: dict[str, Any] = {"feedback": feedback, "gate": gate, "update": update}
        network = build(replace(recipe.config, kind="recurrent", **choice))
        parameters = sum(each.numel() for each in network.parameters())
        variants.append(
            choice
            | {
                "parameters": parameters,
                "milliseconds": _time(partial(_step, network, ids), recipe.repeats),
            }
        )

    run.out.mkdir(parents=True, exist_ok=True)
    about, training = (
        "Timings of the long-context layers.",
        {"reading": reading, "variants": variants},
    )
    Card(
        run.name,
        "study",
        about,
        asdict(recipe),
        training,
        run.seed,
        run.command,
        [],
        "MIT",
        [],
        {},
        NOTES,
    ).save(run.out)


def _step(network: LongTransformer, ids: torch.Tensor) -> None:
    network.zero_grad()
    network.read(ids).output.square().mean().backward()


def _time(work: Callable[[], object], repeats: int) -> float:
    seconds = []
    for _ in range(1 + repeats):  # The first warms up.
        began = time.thread_time()
        work()
        seconds.append(time.thread_time() - began)
    return round(1000 * statistics.median(seconds[1:]), 1)
