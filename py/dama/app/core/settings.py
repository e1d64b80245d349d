"""The settings that matter to Python. The page keeps them, since it needs others before we load."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypedDict

from dama.notation.federation import write_federation
from dama.rules.move import Move
from dama.rules.outcome import Rules


class ChosenSettings(TypedDict):
    notation: Literal["pdn", "federation"]
    rules: Rules
    aid: bool
    confirm: bool
    vibration: bool


class Settings(NamedTuple):
    federation_notation: bool = False
    #: For new games. A game that has begun keeps its own.
    rules: Rules = Rules.STANDARD
    beginners_aid: bool = False
    confirm_moves: bool = False
    vibration: bool = False

    @classmethod
    def from_page(cls, chosen: ChosenSettings) -> Settings:
        return cls(
            federation_notation=chosen["notation"] == "federation",
            rules=Rules(chosen["rules"]),
            beginners_aid=chosen["aid"],
            confirm_moves=chosen["confirm"],
            vibration=chosen["vibration"],
        )

    def write(self, move: Move) -> str:
        """A move in the notation that the player has chosen."""
        return write_federation(move) if self.federation_notation else str(move)
