"""Stands in for the `safetensors` package in a browser. It only reads, and only into NumPy.

A file is the length of its header in eight bytes, the header in JSON, and the tensors' bytes
(https://github.com/huggingface/safetensors#format). A site may also keep the header alone, with
each tensor in a file beside it, so that a page fetches only the tensors that it uses.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

LENGTH_BYTES = 8
KINDS = {"F": "f", "I": "i", "U": "u"}  # The format's "F16" is NumPy's "<f2".


class SafetensorError(Exception):
    pass


class Tensors:
    """The tensors in the content of a file. `path` is where those kept apart are looked for."""

    def __init__(self, content: bytes, path: Path | None = None) -> None:
        start = LENGTH_BYTES + int.from_bytes(content[:LENGTH_BYTES], "little")
        try:
            self._entries = dict(json.loads(content[LENGTH_BYTES:start]))
        except (ValueError, TypeError) as error:
            raise SafetensorError("its header cannot be read") from error
        self._metadata = self._entries.pop("__metadata__", None)
        self._data = memoryview(content)[start:]
        self._path = path

    def keys(self) -> list[str]:
        return sorted(self._entries)

    def metadata(self) -> dict[str, str] | None:
        return self._metadata

    def get_tensor(self, name: str) -> np.ndarray:
        try:
            entry = self._entries[name]
            kind, bits = entry["dtype"][0], int(entry["dtype"][1:])
            numbers = np.frombuffer(self._bytes_of(name), f"<{KINDS[kind]}{bits // 8}")
            return numbers.reshape(entry["shape"]).copy()
        except (LookupError, ValueError, TypeError) as error:
            raise SafetensorError(f"its tensor {name} is missing or cannot be read") from error

    def _bytes_of(self, name: str) -> bytes | memoryview:
        start, end = self._entries[name]["data_offsets"]
        if self._path and end > start and not self._data:
            return Path(f"{self._path}.{name}").read_bytes()
        return self._data[start:end]


@contextmanager
def safe_open(path: str | Path, framework: str) -> Iterator[Tensors]:
    yield Tensors(Path(path).read_bytes(), Path(path))
