"""What is kept in the visitor's browser, so that it outlasts a reload. It reaches no server."""

import json
from collections.abc import Mapping
from typing import Any

SHARED = "uploads/"  # Every open tab is told of a change to the names that begin so.


class Storage:
    """Bytes by name. The worker writes the changes to IndexedDB; see `browser/storage.js`."""

    def __init__(self, entries: Mapping[str, bytes]) -> None:
        self._entries = dict(entries)
        self._changes: dict[str, bytes | None] = {}

    def get(self, name: str) -> bytes | None:
        return self._entries.get(name)

    def names(self, prefix: str) -> list[str]:
        return [name for name in self._entries if name.startswith(prefix)]

    def put(self, name: str, content: bytes) -> None:
        if self._entries.get(name) != content:
            self._entries[name] = self._changes[name] = content

    def get_json(self, name: str) -> Any:  # noqa: ANN401
        return json.loads(self.get(name) or b"null")

    def put_json(self, name: str, value: object) -> None:
        self.put(name, json.dumps(value).encode())

    def remove(self, name: str) -> None:
        del self._entries[name]
        self._changes[name] = None

    def hear_of(self, changes: Mapping[str, bytes | None]) -> None:
        """Another tab has made these, and has stored them."""
        for name, content in changes.items():
            if not name.startswith(SHARED):
                continue
            if content is None:
                self._entries.pop(name, None)
            else:
                self._entries[name] = bytes(content)

    def take_changes(self) -> dict[str, bytes | None]:
        changes, self._changes = self._changes, {}
        return changes
