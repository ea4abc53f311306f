"""Whole files of tensors, as NumPy arrays."""

from pathlib import Path
from typing import NoReturn

import numpy as np

from . import Tensors, safe_open


def load(content: bytes) -> dict[str, np.ndarray]:
    return _all_of(Tensors(content))


def load_file(path: str | Path) -> dict[str, np.ndarray]:
    with safe_open(path, "numpy") as tensors:
        return _all_of(tensors)


def save(*arguments: object, **options: object) -> NoReturn:
    """Modules that read also import this."""
    raise ModuleNotFoundError("Writing needs the real safetensors package", name="safetensors")


save_file = save


def _all_of(tensors: Tensors) -> dict[str, np.ndarray]:
    names = tensors.keys()
    return {name: tensors.get_tensor(name) for name in names}
