"""Files and packages that are downloaded only when Python first needs them.

Python cannot wait for the network in the middle of a view. So such a file is there, but empty.
Opening it raises `NeedsPack`, the worker downloads the pack that holds it, and the work is done
again. A *pack* is one download of some files; `site/packs.py` writes them.
"""

import os
import sys
from collections.abc import Callable, Mapping
from importlib import invalidate_caches
from pathlib import Path


class NeedsPack(BaseException):
    """It is no `Exception`, so that nothing mistakes it for a damaged file."""

    def __init__(self, pack: str) -> None:
        self.pack = pack


class Fetching:
    def __init__(self, files: Mapping[str, str], modules: Mapping[str, str]) -> None:
        """Each names the pack that holds a file, or a package by the name that imports it."""
        self._packs = {**files, **modules}
        sys.addaudithook(self._before)
        sys.meta_path.insert(0, self)

    def attempt(self, work: Callable[..., object], *arguments: object) -> dict[str, object]:
        """Its result, or else the pack that it needs first."""
        try:
            return {"result": work(*arguments)}
        except NeedsPack as missing:
            return {"needs": missing.pack}

    def arrived(self, pack: str) -> None:
        self._packs = {name: each for name, each in self._packs.items() if each != pack}
        invalidate_caches()

    def find_spec(self, name: str, *_where: object) -> None:
        """Python asks this first at every import."""
        if name in self._packs:
            raise NeedsPack(self._packs[name])

    def _before(self, event: str, arguments: tuple[object, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | Path):
            path = os.path.abspath(arguments[0])  # noqa: PTH100
            if path in self._packs:
                raise NeedsPack(self._packs[path])
