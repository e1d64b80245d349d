"""A run of games on this device against one opponent, and how it is stored.

Each match has a document of its own, so two tabs can play two matches.
"""

from __future__ import annotations

from dataclasses import dataclass

from dama.app.core.documents import Documents
from dama.app.core.text import Json
from dama.level import Level
from dama.notation.link import decode_game, encode_game
from dama.rules.game import Game
from dama.rules.pieces import Color

VERSION = 1
#: Older matches lose their score and their address. Their games stay in the archive.
MATCHES_KEPT = 12
PREFIX = "match:"


@dataclass
class Match:
    id: str
    #: None when two people share the device.
    level: Level | None
    game: Game
    #: The colour of the player at the bottom of the board, in this round.
    side: Color
    round: int = 1
    #: Wins before this round: the bottom player's, then the top player's.
    earlier_wins: tuple[int, int] = (0, 0)
    #: When it was last saved, and whether it was on the screen then.
    saved_at: float = 0.0
    on_screen: bool = True

    @property
    def wins(self) -> tuple[int, int]:
        outcome = self.game.outcome()
        winner = outcome and outcome.winner
        bottom, top = self.earlier_wins
        return bottom + (winner is self.side), top + (winner is self.side.opponent)

    @property
    def computer_to_move(self) -> bool:
        turn = self.game.position.turn
        return bool(self.level) and turn is not self.side and not self.game.outcome()

    @property
    def plies_to_undo(self) -> int:
        """How far back the player's last move lies; 0 if there is none that can be taken back."""
        plies = 2 if self.level and self.game.position.turn is self.side else 1
        return plies if plies <= len(self.game.moves) and not self.game.declared else 0

    def next_round(self) -> None:
        self.earlier_wins = self.wins
        self.game = Game(self.game.start, self.game.rules)
        self.side = self.side.opponent
        self.round += 1

    def save(self, store: Documents) -> None:
        document = {**vars(self), "game": encode_game(self.game)}
        store.save(PREFIX + self.id, VERSION, document)

    @classmethod
    def load(cls, store: Documents, match_id: str) -> Match | None:
        return store.load(PREFIX + match_id, VERSION, cls._read)

    @classmethod
    def _read(cls, document: Json) -> Match:
        bottom, top = map(int, document["earlier_wins"])
        return cls(
            id=str(document["id"]),
            level=None if document["level"] is None else Level(document["level"]),
            game=decode_game(document["game"]),
            side=Color(document["side"]),
            round=int(document["round"]),
            earlier_wins=(bottom, top),
            saved_at=float(document["saved_at"]),
            on_screen=bool(document["on_screen"]),
        )


def latest_match(store: Documents) -> Match | None:
    names = _newest_first(store)
    return Match.load(store, names[0].removeprefix(PREFIX)) if names else None


def forget_old_matches(store: Documents) -> None:
    for name in _newest_first(store)[MATCHES_KEPT:]:
        store.remove(name)


def _newest_first(store: Documents) -> list[str]:
    def saved_at(name: str) -> float | None:
        return store.load(name, VERSION, lambda document: float(document["saved_at"]))

    times = {name: at for name in store.names(PREFIX) if (at := saved_at(name)) is not None}
    return sorted(times, key=times.__getitem__, reverse=True)
