"""The regions of the bundled vectors, which would take longer to find than all the rest of a page.

`scripts/store_regions.py` writes them. A file is named after the vectors' numbers, so a model that
is trained anew has none, and its regions are found like any other's.
"""

import json
import zlib
from dataclasses import asdict
from pathlib import Path

import numpy as np

from explorer import locations
from explorer.analysis.map_regions import RegionLevel, Regions
from explorer.embeddings.vectors import Vectors

FOLDER = locations.SAMPLES / "regions"


def _file_of(vectors: Vectors) -> Path:
    return FOLDER / f"{zlib.crc32(vectors.matrix.tobytes()):08x}.json"


def load_regions(vectors: Vectors) -> Regions | None:
    file = _file_of(vectors)
    if not file.exists():
        return None
    stored = json.loads(file.read_bytes())
    wide, narrow = (
        RegionLevel(np.array(stored[level]["labels"], dtype=np.int16), stored[level]["names"])
        for level in ("wide", "narrow")
    )
    return Regions(wide, narrow, stored["colours"])


def save_regions(vectors: Vectors, regions: Regions) -> None:
    text = json.dumps(asdict(regions), default=np.ndarray.tolist, separators=(",", ":"))
    _file_of(vectors).write_text(f"{text}\n", encoding="utf-8")
