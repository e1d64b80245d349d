"""What the coach says under the board."""

from typing import Literal

from dama.app.core.text import Json, Text


def remark(tone: Literal["good", "bad", "plain"], headline: Text, *details: Text | None) -> Json:
    return {"tone": tone, "headline": headline, "details": list(filter(None, details))}
