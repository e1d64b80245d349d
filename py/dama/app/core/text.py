"""Words for the player. Python chooses the message; the page puts it into the player's language."""

from __future__ import annotations

from dama.errors import DamaError


class Text:
    """A key of the message catalogue, with the values for its placeholders."""

    key: str
    args: dict[str, str | float | Text]

    def __init__(self, key: str, /, **args: str | float | Text) -> None:
        self.key = key
        self.args = args

    @classmethod
    def of(cls, error: DamaError) -> Text:
        return cls(error.key, **error.details)

    @classmethod
    def plain(cls, text: str) -> Text:
        """What reads the same in every language, such as a name."""
        return cls("play.named", name=text)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and vars(self) == vars(other)
