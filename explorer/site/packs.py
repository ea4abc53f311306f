"""Packs: the downloads in which Python's files reach the browser. `browser/python.js` opens them.

They are compressed here, since many hosts would send them as they are.
"""

import gzip
import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from explorer.site import downloads

Files = Mapping[str, bytes]  # By path.


def digest(*contents: bytes) -> str:
    hashed = hashlib.sha256()
    for content in contents:
        hashed.update(content)
    return hashed.hexdigest()[:12]


def files_in(folder: Path, under: str, pattern: str = "*") -> dict[str, bytes]:
    """Each of the folder's files, by the path that it is to have below `under`."""
    files = sorted(file for file in folder.rglob(pattern) if file.is_file())
    return {f"{under}/{file.relative_to(folder).as_posix()}": file.read_bytes() for file in files}


def _compressed(name: str, content: bytes) -> bytes:
    """Most packs are the same in the next build, and compressing them all takes a while."""

    def compress(scratch: Path) -> Path:
        (scratch / name).write_bytes(gzip.compress(content, compresslevel=6, mtime=0))
        return scratch / name

    return downloads.kept(f"{name}.pack", compress).read_bytes()


@dataclass
class Packs:
    """The site's downloads so far, and the manifest that tells the browser what is in each."""

    written: dict[str, bytes] = field(default_factory=dict)  # By their paths within the site.
    listed: dict[str, dict[str, Any]] = field(default_factory=dict)
    core: list[str] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)
    modules: dict[str, str] = field(default_factory=dict)

    def add_core(self, files: Files) -> None:
        """Python needs these to start."""
        self.core.append(self._pack(files, "Python"))

    def add_files(self, files: Files, label: str) -> None:
        """All are downloaded when one of them is first opened."""
        self.files |= dict.fromkeys(files, self._pack(files, label))

    def add_modules(self, files: Files, modules: Sequence[str], label: str) -> None:
        """They are downloaded when one of these modules is first imported."""
        self.modules |= dict.fromkeys(modules, self._pack(files, label))

    def add_named(self, name: str, files: Files, label: str) -> None:
        """The worker asks for it by this name."""
        self.listed[name] = self.listed.pop(self._pack(files, label))

    def add_as_it_is(self, name: str, path: str, content: bytes, label: str) -> None:
        self.written[path] = content
        self.listed[name] = {"url": path, "size": len(content), "label": label}

    def manifest(self, paths: Sequence[str]) -> dict[str, object]:
        """`Manifest` in browser/python.js."""
        about_files = {"core": self.core, "files": self.files, "modules": self.modules}
        return {"packs": self.listed, "paths": paths, **about_files}

    def _pack(self, files: Files, label: str) -> str:
        listing = json.dumps([[path, len(content)] for path, content in files.items()]).encode()
        whole = b"".join([len(listing).to_bytes(4, "little"), listing, *files.values()])
        name = digest(whole)
        self.add_as_it_is(name, f"packs/{name}.pack", _compressed(name, whole), label)
        return name
