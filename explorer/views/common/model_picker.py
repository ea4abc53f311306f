"""Choosing a language model. Open models are fetched on request, and few stay in memory."""

import os
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from explorer import bundled, cache
from explorer.attention.trace import Trace
from explorer.errors import InputError
from explorer.models.hub import files
from explorer.views.page import Page
from explorer.views.params import ChoiceParam

if TYPE_CHECKING:
    from explorer.models.interface import Model

EVERY_FAMILY = ("decoder", "encoder", "translator")
# Parameters that point into one model, and mean nothing in the next.
PLACES_IN_A_MODEL = (
    *("layer", "head", "overlay", "off", "map", "residual"),
    *("token", "key", "start", "step"),
)

# Open models are counted and not weighed, since --keep-models says how many may stay.
open_models = cache.Cache(max(int(os.environ.get(files.KEEP_MODELS, 2)), 1), size_of=lambda _: 1)
_opening = threading.Lock()
_running = threading.Lock()  # A large model's pass takes much memory, so they take turns.


@dataclass(frozen=True)
class PickedModel:
    name: str  # For captions, and for the keys of caches.
    model: "Model"

    @property
    def is_bundled(self) -> bool:
        return self.name in bundled.transformers()

    def trace(self, ids: Sequence[int]) -> Trace:
        """A pass that is slow enough to be worth keeping is kept."""
        if self.is_bundled and self.model.family != "translator":
            return self.model.trace_ids(ids)

        def run() -> Trace:
            with _running:
                return self.model.trace_ids(ids)

        return cache.shared.compute(("trace", self.name, tuple(ids)), run)


def offered(families: Sequence[str] = EVERY_FAMILY) -> list[str]:
    """Bundled models, then open ones. One whose family is unknown until it opens is offered too."""
    known = bundled.transformers() | _open_families()
    names = [*bundled.transformers(), *files.offered()]
    return [name for name in names if name not in known or known[name] in families]


def _open_families() -> dict[str, str]:
    return {Path(name).name: family for name, family in files.DEFAULTS.items()}


def pick_model(page: Page, families: Sequence[str] = EVERY_FAMILY) -> PickedModel:
    """Buttons for a small and a real model of the first family, and a menu of all under More.

    While the chosen model is on its way, or if it cannot be had, the small one stands in.
    """
    small = next(name for name, kind in bundled.transformers().items() if kind == families[0])
    real = next(name for name, kind in _open_families().items() if kind == families[0])
    every = {name: name for name in offered(families)}
    name = page.read(ChoiceParam("model", "Model", small, every))
    tell_if_model_is_unsuited(page, shown=small)
    in_front = {each: each for each in (small, real, name)}
    page.buttons("model", "Model", in_front, resets=PLACES_IN_A_MODEL)
    with page.popover():
        page.menu("model", "All models", every, small, resets=PLACES_IN_A_MODEL, width=18)

    if name in bundled.transformers():
        page.give_up("download")
        return PickedModel(name, page.model(name))
    if model := open_model(page, name, meanwhile=f"Until then, this is {small}."):
        return PickedModel(name, model)
    return PickedModel(small, page.model(small))


def tell_if_model_is_unsuited(page: Page, shown: str) -> None:
    """Call it after reading `model`, whose options are the models that this view can use."""
    if (unsuited := page.rejected.get("model")) in offered():
        page.tell(
            f"This view cannot use {unsuited}, so it shows {shown}. Other tabs keep your choice."
        )


def open_model(page: Page, name: str, meanwhile: str = "") -> "Model | None":
    """An offered open model, or None after showing its download's progress or what went wrong."""
    source = files.offered()[name]
    try:
        folder = files.find(source)
        if folder is None:
            fetch = partial(files.fetch, source)
            request = page.start("download", "download", ("download", source), lambda: fetch)
            if request.outcome is None:
                page.finished([request], f"Downloading {name}")
                page.remark(meanwhile)
                return None
            folder = request.outcome.result
        with page.busy(f"Opening {name}"):
            model = open_models.compute(folder, partial(_load, folder))
    except InputError as error:
        page.warn(f"{error} {meanwhile}")
        return None
    page.credit_model(name)
    return model


def _load(folder: Path) -> "Model":
    from explorer.models.hub.adapter import load

    with _opening:
        open_models.make_room(1)
        return load(folder)
