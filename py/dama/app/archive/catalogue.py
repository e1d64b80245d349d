"""The list of kept games: a summary of each entry, the order, the search and the totals.

An entry that is damaged, or from a newer release, is counted and left as it is.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Any

from dama.app.archive.entry import FORMAT, OPPONENTS, local_time
from dama.app.core.text import Json
from dama.notation.pdn.record import WINNERS
from dama.notation.pdn.tags import PLAIN_LETTERS
from dama.rules.pieces import Color

IMPORTED = "imported"
#: An online game with no move for this long has been given up. Friends may play by correspondence.
_LAPSE_SECONDS = {"friend": 30 * 86_400, "stranger": 86_400}
_WORDS = ("key", "when", "date", "opponent", "side", "white", "black", "event", "result")


@dataclass(frozen=True, slots=True)
class Summary:
    key: str
    when: str
    date: str
    opponent: str
    side: str
    white: str
    black: str
    event: str
    result: str
    ended: bool
    plies: int
    #: Of the entry's PDN, now and before it was last changed.
    fingerprints: tuple[str, ...]

    @classmethod
    def read(cls, entry: Any) -> Summary | None:
        """None unless the entry has the very shape that `dama.app.archive.entry` writes."""
        try:
            words = [entry[name] for name in _WORDS]
            prints = entry["fingerprint"], *entry.get("formerly", ())
            ended, plies = entry["ended"], entry["plies"]
            sound = entry["format"] == FORMAT and entry["opponent"] in (*OPPONENTS, "")
            sound = sound and entry["side"] in (*Color, "")
        except (LookupError, TypeError):
            return None
        if not sound or {type(word) for word in (*words, *prints)} != {str}:
            return None
        fields = dict(zip(_WORDS, words, strict=True))
        typed = isinstance(ended, bool) and isinstance(plies, int)
        return cls(**fields, ended=ended, plies=plies, fingerprints=prints) if typed else None

    def is_live(self, wall: float) -> bool:
        """Still being played online, and so not to be analysed."""
        lapse = _LAPSE_SECONDS.get(self.opponent)
        return lapse is not None and not self.ended and self.when > local_time(wall - lapse)

    @property
    def verdict(self) -> str | None:
        """won, drawn or lost, for a finished game in which the player had one side."""
        if not self.side or self.result in ("*", "0-0"):
            return None
        if self.result not in WINNERS:
            return "drawn"
        return "won" if WINNERS[self.result] == self.side else "lost"

    def matches(self, kind: str, words: list[str]) -> bool:
        if kind and kind != (self.opponent or IMPORTED):
            return False
        text = fold(f"{self.white} {self.black} {self.event} {self.date}") if words else ""
        return all(word in text for word in words)


def is_newer(entry: Any) -> bool:
    version = entry.get("format") if isinstance(entry, dict) else None
    return isinstance(version, int | float) and version > FORMAT


def fold(text: str) -> str:
    """For searching: no case, and no difference between Turkish letters and their plain kin."""
    return text.translate(PLAIN_LETTERS).casefold()


class Catalogue:
    def __init__(self) -> None:
        self.games: dict[str, Summary] = {}
        self.newer: set[str] = set()
        self.damaged: set[str] = set()

    def add(self, key: str, entry: Any) -> None:
        """Take an entry as the page lists it: without its PDN, but saying if that is "whole"."""
        summary = Summary.read(entry)
        if summary and summary.key == key and entry.get("whole"):
            self.games[key] = summary
        else:
            (self.newer if is_newer(entry) else self.damaged).add(key)

    def fingerprints(self) -> set[str]:
        return {each for game in self.games.values() for each in game.fingerprints}

    def totals(self) -> list[Json]:
        """Wins, draws and losses against each kind of opponent that has been played."""
        # A game that was annotated elsewhere and imported again still counts once.
        played = {
            (game.when, game.plies, game.opponent, game.verdict) for game in self.games.values()
        }
        counts = Counter((opponent, verdict) for _, _, opponent, verdict in played)
        rows = {kind: [counts[kind, v] for v in ("won", "drawn", "lost")] for kind in OPPONENTS}
        return [{"opponent": kind, "counts": row} for kind, row in rows.items() if any(row)]
