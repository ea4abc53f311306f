"""What is kept in the visitor's browser, so that it outlasts a reload. It reaches no server."""

import json
from collections.abc import Mapping
from typing import Any


class Storage:
    """Bytes by name. The worker writes the changes to IndexedDB; see `browser/storage.js`."""

    def __init__(self, entries: Mapping[str, bytes]) -> None:
        self._entries = dict(entries)
        self._changes: dict[str, bytes | None] = {}

    def get(self, name: str) -> bytes | None:
        return self._entries.get(name)

    def put(self, name: str, content: bytes) -> None:
        if self._entries.get(name) != content:
            self._entries[name] = self._changes[name] = content

    def get_json(self, name: str) -> Any:  # noqa: ANN401
        return json.loads(self.get(name) or b"null")

    def put_json(self, name: str, value: object) -> None:
        self.put(name, json.dumps(value).encode())

    def remove(self, prefix: str = "") -> None:
        """Everything whose name begins so."""
        for name in [name for name in self._entries if name.startswith(prefix)]:
            del self._entries[name]
            self._changes[name] = None

    def take_changes(self) -> dict[str, bytes | None]:
        changes, self._changes = self._changes, {}
        return changes
