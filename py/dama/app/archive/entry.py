"""Keeping games. The page holds them in IndexedDB; this is the shape of each entry.

An entry is a game's canonical PDN and a summary for the list. The summary is read from the PDN's
tags alone, so a game that is exported and imported again comes back as the same entry.
"""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from dama.app.core.context import Context
from dama.app.core.text import Json
from dama.rules.game import Game
from dama.rules.pieces import Color

if TYPE_CHECKING:
    from dama.notation.pdn import Record

FORMAT = 1
#: The name of whoever plays on this device, in a PDN file.
PLAYER = "Player"
#: Each kind of opponent, and its name in a PDN file.
OPPONENTS = {
    "easy": "Dama (easy)",
    "medium": "Dama (medium)",
    "hard": "Dama (hard)",
    "device": PLAYER,
    "friend": "Friend",
    "stranger": "Stranger",
}


def keep(context: Context, game_id: str, game: Game, opponent: str, side: Color | None) -> None:
    """Documents a game, in place of any earlier state of it. One with no moves is not kept."""
    from dama.notation.pdn import Record  # not needed to start a game

    if not game.moves:
        return
    date, hour = local_time(context.wall).split()
    record = Record.from_game(game, Date=date, Time=hour, Opponent=str(opponent))
    for color in Color:
        record.tags[color.title()] = OPPONENTS[opponent] if side and color != side else PLAYER
    if side:
        record.tags["Side"] = side.value
    # An online game's id may be a secret, and keys appear in addresses.
    entry = entry_of(context, record) | {"key": _digest(game_id)}
    context.effect("archive.keep", entry=entry | {"moves": " ".join(map(str, game.moves))})


def entry_of(context: Context, record: Record) -> Json:
    """The entry for a record, keyed by its fingerprint."""
    from dama.notation.pdn import write_pdn

    tags, pdn = record.tags, write_pdn(record)
    opponent = tags.get("Opponent", "")
    played_here = opponent in OPPONENTS and "Date" in tags and "Time" in tags
    fingerprint = _digest(pdn)
    return {
        "format": FORMAT,
        "key": fingerprint,
        "fingerprint": fingerprint,
        "when": f"{tags['Date']} {tags['Time']}" if played_here else local_time(context.wall),
        "date": tags.get("Date", ""),
        "opponent": opponent if played_here else "",
        "side": tags["Side"] if played_here and tags.get("Side") in tuple(Color) else "",
        "white": tags.get("White", ""),
        "black": tags.get("Black", ""),
        "event": tags.get("Event") or record.title,
        "result": record.result,
        "ended": record.result != "*" or "Termination" in tags,
        "plies": record.root.end().ply,
        "pdn": pdn,
    }


def local_time(wall: float) -> str:
    """As an entry's "when", which sorts as text."""
    return time.strftime("%Y.%m.%d %H:%M:%S", time.localtime(max(wall, 0)))


def _digest(text: str) -> str:
    from hashlib import blake2b  # not needed to start a game

    return blake2b(text.encode(errors="replace"), digest_size=10).hexdigest()
