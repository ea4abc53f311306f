"""A model's attention on a few probe sentences, at several points of its training.

The file holds `steps` (snapshot,), `previous_token` and `induction` (snapshot, layer, head), and
`probe_0`, `probe_1`... (snapshot, layer, head, query, key). Its metadata lists the sentences.
"""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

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
