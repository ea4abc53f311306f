"""Choosing a language model. Open models are fetched on request, and few stay in memory."""

import os
import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

from explorer.attention.trace import Trace
from explorer.errors import InputError
from explorer.models.hub import files
from explorer.ui import address, bundled, cache, controls, parts, sheet, waiting

if TYPE_CHECKING:
    from explorer.models.interface import Model

BUNDLED = {"tiny-gpt": "decoder", "tiny-bert": "encoder", "translator": "translator"}
IN_FRONT = {"decoder": "distilgpt2", "encoder": "distilbert-base-uncased", "translator": "t5-small"}
# Parameters that point into one model.
PLACES = ("layer", "head", "token", "key", "overlay", "off", "start", "step", "map", "residual")

_open: OrderedDict[Path, "Model"] = OrderedDict()
_opening = threading.Lock()
_running = threading.Lock()  # A large model's pass takes much memory, so they take turns.


@dataclass(frozen=True)
class Chosen:
    name: str
    model: "Model"

    @property
    def is_bundled(self) -> bool:
        return self.name in BUNDLED

    def trace(self, ids: Sequence[int]) -> Trace:
        def run() -> Trace:
            with _running:
                return self.model.trace_ids(ids)

        if self.is_bundled and self.model.family != "translator":
            return self.model.trace_ids(ids)
        return cache.shared.compute(("trace", self.name, tuple(ids)), run)


def parameter(
    default: str = "tiny-gpt", families: Sequence[str] = tuple(IN_FRONT)
) -> address.Choice:
    """A model whose family is not known before it is opened is offered everywhere."""
    known = BUNDLED | {Path(name).name: family for name, family in files.DEFAULTS.items()}
    names = [
        name for name in [*BUNDLED, *files.offered()] if known.get(name, families[0]) in families
    ]
    return address.choice("model", {name: name for name in names}, default)


def front_buttons(param: address.Choice) -> None:
    """One small model and one real one, and whichever other is in use."""
    names = [param.default, IN_FRONT[BUNDLED[param.default]], param.get()]
    front = address.choice("model", {name: name for name in names})
    controls.buttons("Model", front, resets=controls.named(PLACES))


def full_menu(param: address.Choice) -> None:
    controls.menu("All models", param, resets=controls.named(PLACES), width=18, twin="all")


def take(param: address.Choice) -> Chosen:
    """The chosen model. While it is on its way, or if it cannot be had, the page's own."""
    name, model = param.get(), None
    if name in BUNDLED:
        waiting.drop("download")
    else:
        model = open_model(name, f"Until then, this is {param.default}.")
    name = name if model or name in BUNDLED else param.default
    return Chosen(name, model or bundled.model(name))


def open_model(name: str, meanwhile: str = "") -> "Model | None":
    """An offered model, or None after showing its download's progress or what went wrong."""
    source = files.offered()[name]
    try:
        if (folder := files.find(source)) is None:
            request = waiting.ask(
                "download", "download", ("download", source), lambda: partial(files.fetch, source)
            )
            if not request.outcome:
                waiting.watch([request], f"Downloading {name}")
                parts.caption("{}", meanwhile)
                return None
            folder = request.outcome.result
        with st.spinner(f"Opening {name}"):
            model = _load(folder)
    except InputError as error:
        parts.message(f"{error} {meanwhile}", "problem")
        return None
    sheet.current().credit(name)
    return model


def _load(folder: Path) -> "Model":
    from explorer.models.hub.adapter import load

    with _opening:
        if folder not in _open:
            while len(_open) >= max(int(os.environ.get(files.KEEP_MODELS, 2)), 1):
                _open.popitem(last=False)
            _open[folder] = load(folder)
        _open.move_to_end(folder)
        return _open[folder]
