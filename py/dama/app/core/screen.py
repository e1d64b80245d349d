"""What every screen is, and the address that opens one."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from dama.app.core.context import Context
from dama.app.core.text import Json
from dama.errors import LinkError

MAX_FRAGMENT_LENGTH = 20_000


class Route(NamedTuple):
    """A URL fragment: `name`, or `name=value&key=value`."""

    name: str
    value: str = ""
    params: Mapping[str, str] = MappingProxyType({})

    @classmethod
    def parse(cls, fragment: str) -> Route:
        if len(fragment) > MAX_FRAGMENT_LENGTH:
            message = f"a link is at most {MAX_FRAGMENT_LENGTH} characters long"
            raise LinkError(message, "error.link.too_long", limit=MAX_FRAGMENT_LENGTH)
        pairs = (part.partition("=") for part in fragment.split("&"))
        (name, value), *params = ((key, _unescape(value)) for key, _, value in pairs)
        return cls(name, value, dict(params))


def _unescape(value: str) -> str:
    # urllib.parse would do, but importing it would slow every start.
    def decode(run: re.Match[str]) -> str:
        return bytes.fromhex(run[0].replace("%", "")).decode(errors="replace")

    return re.sub(r"(?:%[0-9a-fA-F]{2})+", decode, value)


class Screen(ABC):
    """The event `{"type": "tap", "square": 20}` calls `on_tap(square=20)`, if there is one.

    Besides its own events, a screen may handle `on_visibility(visible)`, `on_settings()`, and
    `on_stored(name)`, which means that another tab has changed that document. A `DamaError` from
    a handler is shown to the player.
    """

    def __init__(self, context: Context) -> None:
        self.context = context

    @abstractmethod
    def view(self) -> Json:
        """What to show. The key "screen" names the template, in web/screens."""

    def close(self) -> None:  # noqa: B027 - most screens hold nothing to let go of
        """The player is leaving. Alarms and the job are cancelled without being asked."""
