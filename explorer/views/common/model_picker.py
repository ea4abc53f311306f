"""Choosing a language model. Open models are fetched on request, and few stay in memory."""

import math
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from explorer import bundled, cache
from explorer.attention.trace import Trace
from explorer.errors import InputError
from explorer.models.hub import files
from explorer.views.common.trained_models import (
    OWN,
    PLACES_IN_A_MODEL,
    offer_trained,
    open_trained,
    trained_options,
    with_trained,
)
from explorer.views.page import Page
from explorer.views.params import ChoiceParam

if TYPE_CHECKING:
    from explorer.models.interface import Model

T = TypeVar("T")

EVERY_FAMILY = ("decoder", "encoder", "translator")

# Open models are counted and not weighed, since --keep-models says how many may stay.
open_models = cache.Cache(max(int(os.environ.get(files.KEEP_MODELS, 2)), 1), size_of=lambda _: 1)
_opening = threading.Lock()
# A translator's trace is large and quick to make, and would fill the cache for nobody's gain.
TRANSLATION_SECONDS = 120
_running = threading.Lock()  # A large model's pass takes much memory, so they take turns.


@dataclass(frozen=True)
class PickedModel:
    name: str  # For captions, and for the keys of `page.compute`.
    model: "Model"
    trained_key: str = ""  # Of the visitor's or the class's model, whose name is not unique.

    @property
    def key(self) -> str:
        """For the key of a job."""
        return self.trained_key or self.name

    @property
    def is_open(self) -> bool:
        """Whether it came from Hugging Face. The others are small, and of our own making."""
        return not (self.is_bundled or self.trained_key)

    @property
    def config(self) -> dict[str, Any]:
        """The sizes on its card. An open model has none."""
        card = getattr(self.model, "card", None) or bundled.card(self.name)
        return card.config

    @property
    def is_bundled(self) -> bool:
        return self.name in bundled.transformers()

    def example_or(self, english: str) -> str:
        """A model that was trained here brings a sentence in the language of its own text."""
        return self.model.example or english

    def trace(self, ids: Sequence[int]) -> Trace:
        """A pass that is slow enough to be worth keeping is kept."""
        if not self.is_open and self.model.family != "translator":
            return self.model.trace_ids(ids)

        def run() -> Trace:
            with _running:
                return self.model.trace_ids(ids)

        seconds = math.inf if self.is_open else TRANSLATION_SECONDS
        return cache.shared.compute(("trace", self.name, tuple(ids)), run, lambda _trace: seconds)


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
    menu = ChoiceParam("model", "All models", small, every)
    if "decoder" in families:
        menu = with_trained(page, "All models", small, every)
    name = page.read(menu)
    tell_if_model_is_unsuited(page, shown=small)
    usual = (small, real) if real in every else every  # A browser has no open models.
    in_front = {each: menu.options[each] for each in (*usual, OWN, name) if each in menu.options}
    page.control("buttons", replace(menu, label="Model", options=in_front), PLACES_IN_A_MODEL)
    with page.popover():
        page.control("menu", menu, PLACES_IN_A_MODEL, width=18)

    if name in bundled.transformers() or name in trained_options(page):
        page.give_up("download")
        return small_model(page, name, stand_in=small, offers="decoder" in families)
    if model := open_model(page, name, meanwhile=f"Until then, this is {small}."):
        return PickedModel(name, model)
    return PickedModel(small, page.model(small))


def pick_small_model(
    page: Page, options: Mapping[str, str], label: str = "Model", width: float = 15
) -> PickedModel:
    """A menu of these bundled models, and of the trained ones. With no choice, it is not drawn."""
    first = next(iter(options))
    menu = with_trained(page, label, first, options)
    name = page.read(menu)
    if len(menu.options) > 1:
        page.control("menu", menu, PLACES_IN_A_MODEL, width)
    tell_if_model_is_unsuited(page, shown=first)
    return small_model(page, name, stand_in=first)


def small_model(page: Page, name: str, stand_in: str, *, offers: bool = True) -> PickedModel:
    """A bundled model or a trained one. `stand_in` serves while that is being trained.

    With `offers`, a visitor whose text is not English is offered a model of it.
    """
    if name in bundled.transformers():
        if offers:
            offer_trained(page, shown=name)
        return PickedModel(name, page.model(name))
    if trained := open_trained(page, name, meanwhile=f"Until then, this is {stand_in}."):
        return PickedModel(trained.name, trained.decoder, trained.key)
    return PickedModel(stand_in, page.model(stand_in))


def tell_if_model_is_unsuited(page: Page, shown: str) -> None:
    """Call it after reading `model`, whose options are the models that this view can use."""
    trained = dict.fromkeys(trained_options(page), "a model that was trained here")
    names = {name: name for name in offered()} | trained
    if unsuited := names.get(page.rejected.get("model", "")):
        page.tell(
            f"This view cannot use {unsuited}, so it shows {shown}. Other tabs keep your choice."
        )


def open_model(page: Page, name: str, meanwhile: str = "") -> "Model | None":
    """An offered open model, or None after showing its download's progress or what went wrong."""
    try:
        folder = find_or_download(page, name, files.offered()[name], meanwhile)
        if folder is None:
            return None
        model = open_folder(page, name, folder, _load)
    except InputError as error:
        page.warn(f"{error} {meanwhile}")
        return None
    page.credit_model(name)
    return model


def find_or_download(page: Page, name: str, source: str, meanwhile: str = "") -> Path | None:
    """An open model's folder, or None after showing its download's progress."""
    if folder := files.find(source):
        return folder
    fetch = partial(files.fetch, source)
    request = page.start("download", "download", ("download", source), lambda: fetch)
    if request.outcome:
        return request.outcome.result
    size = request.progress[-1].size if request.progress else 0
    note = f" ({size / 1e6:,.0f} MB)" if size else files.size_note(source)
    page.finished([request], f"Downloading {name}{note}")
    page.remark(meanwhile)
    return None


def open_folder(page: Page, name: str, folder: Path, load: Callable[[Path], T]) -> T:
    """What `load` makes of an open model's folder. It counts towards --keep-models."""

    def load_in_turn() -> T:
        with _opening:
            open_models.make_room(1)
            return load(folder)

    with page.busy(f"Opening {name}"):
        return open_models.compute((load, folder), load_in_turn)


def _load(folder: Path) -> "Model":
    from explorer.models.hub.adapter import load

    return load(folder)
