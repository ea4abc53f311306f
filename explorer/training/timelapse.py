"""A model's attention on a few probe sentences, at several points of its training.

The file holds `steps` (snapshot,), `previous_token` and `induction` (snapshot, layer, head), and
`probe_0`, `probe_1`... (snapshot, layer, head, query, key). Its metadata lists the sentences.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

from explorer.attention import head_scores
from explorer.models.decoder import Decoder
from explorer.training.decoder_scores import induction_scores

FILE_NAME = "timelapse.safetensors"
PROBES = [
    "Once upon a time, there was a little girl who loved to play in the garden.",
    'Tom met Captain Lily at the park. He waved and said, "Hello, Captain Lily!"',
    "The dog ran after the red ball because it wanted to play.",
    " fish moon cake door hat tree fish moon cake door hat tree",
]


def save_timelapse(snapshots: Mapping[int, Decoder], folder: Path) -> None:
    models = list(snapshots.values())
    probes = [[model.trace(text).maps["self"].weights for model in models] for text in PROBES]
    measured = {f"probe_{number}": weights for number, weights in enumerate(probes)}
    measured["previous_token"] = [head_scores.previous_token(weights) for weights in probes[0]]
    measured["induction"] = [induction_scores(model, samples=8) for model in models]
    arrays = {name: np.array(values, dtype=np.float16) for name, values in measured.items()}
    save_file(
        {"steps": np.array(list(snapshots), dtype=np.int32), **arrays},
        folder / FILE_NAME,
        metadata={"probes": json.dumps(PROBES)},
    )


@dataclass(frozen=True)
class Timelapse:
    probes: list[str]
    steps: list[int]
    weights: list[np.ndarray]  # For each probe.
    previous_token: np.ndarray
    induction: np.ndarray


def load_timelapse(folder: Path) -> Timelapse:
    with safe_open(folder / FILE_NAME, "numpy") as file:
        probes = json.loads(file.metadata()["probes"])
    arrays = load_file(folder / FILE_NAME)
    weights = [arrays[f"probe_{number}"] for number in range(len(probes))]
    return Timelapse(
        probes, arrays["steps"].tolist(), weights, arrays["previous_token"], arrays["induction"]
    )
