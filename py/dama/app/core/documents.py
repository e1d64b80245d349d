"""Small versioned documents, mirrored from the page's localStorage.

A document from a newer release is never overwritten. A damaged one is set aside under another
name before its place is used again. Either way the player is told, once, and play goes on.
"""

import json
from collections.abc import Callable
from typing import TypeVar

from dama.app.core.text import Json, Text

T = TypeVar("T")

_SET_ASIDE = "damaged:"


class Documents:
    def __init__(
        self,
        items: dict[str, str],
        write: Callable[[str, str | None], None],
        notify: Callable[[Text], None],
    ) -> None:
        self._items = items
        self._write = write
        self._notify = notify
        self._told_of_newer = False

    def names(self, prefix: str) -> list[str]:
        return [name for name in self._items if name.startswith(prefix)]

    def load(self, name: str, version: int, read: Callable[[Json], T]) -> T | None:
        """What `read` makes of a document, or None if it is absent, too new or damaged.

        `read` sees the document's own "version", so it can migrate an older one. It reports damage
        by raising the errors that Python raises anyway when data has the wrong shape.
        """
        if name not in self._items or self._is_newer(name, version):
            return None
        try:
            return read(json.loads(self._items[name]))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            self._put(_SET_ASIDE + name, self._items[name])
            self._put(name, None)
            self._notify(Text("storage.damaged"))
            return None

    def save(self, name: str, version: int, document: Json) -> None:
        if not self._is_newer(name, version):
            self._put(name, json.dumps({**document, "version": version}, separators=(",", ":")))

    def remove(self, name: str) -> None:
        self._put(name, None)

    def mirror(self, name: str, text: str | None) -> None:
        """Take note of a change that is already in storage, as one made by another tab is."""
        if text is None:
            self._items.pop(name, None)
        else:
            self._items[name] = text

    def _put(self, name: str, text: str | None) -> None:
        if self._items.get(name) != text:
            self.mirror(name, text)
            self._write(name, text)

    def _is_newer(self, name: str, version: int) -> bool:
        try:
            newer = bool(json.loads(self._items[name])["version"] > version)
        except (ValueError, LookupError, TypeError, RecursionError):
            return False
        if newer and not self._told_of_newer:
            self._told_of_newer = True
            self._notify(Text("storage.newer"))
        return newer
