"""What a <dama-board> is told. It knows no rules. Squares run from 0 (a1) to 63 (h8)."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, TypedDict

from dama.rules.move import Move
from dama.rules.pieces import Color, Piece
from dama.rules.position import Position

EMPTY = "."
Tone = Literal["good", "bad", "hint", "warn"]


class Trail(TypedDict):
    """`taken[n]` falls on the way to `route[n + 1]`."""

    route: tuple[int, ...]
    taken: tuple[int, ...]


class Motion(Trail):
    """A move, or some jumps of one, to animate from the pieces `before` it."""

    serial: int
    before: str
    crowned: bool


class Arrow(TypedDict):
    route: tuple[int, ...]
    kind: Tone


class Danger(TypedDict):
    """After a move to `target`: how many pieces would fall, and which could."""

    target: int
    count: int
    victims: list[int]


class BoardView(TypedDict):
    """`pieces` has one of "wWbB." for each square. `compelled` pieces pulse; `targets` are lit."""

    pieces: str
    flipped: bool
    movable: list[int]
    premovable: list[int]
    compelled: list[int]
    selected: int | None
    targets: list[int]
    atFork: bool
    trail: Trail | None
    arrows: list[Arrow]
    marks: Mapping[int, Tone]
    dangers: list[Danger]
    motion: Motion | None


class SmallBoard(TypedDict):
    """A picture in a list."""

    pieces: str
    flipped: bool


def symbols(pieces: Mapping[int, Piece]) -> str:
    return "".join(pieces[square].symbol if square in pieces else EMPTY for square in range(64))


def pieces_after(position: Position, jumps: Move | None) -> dict[int, Piece]:
    """With the jumps of an unfinished chain made."""
    pieces = position.pieces()
    if jumps:
        mover = pieces.pop(jumps.start)
        pieces = {square: each for square, each in pieces.items() if square not in jumps.taken}
        pieces[jumps.end] = mover
    return pieces


@lru_cache
def small_board(fen: str) -> SmallBoard:
    """Seen from the side to move."""
    position = Position.from_fen(fen)
    return {"pieces": symbols(position.pieces()), "flipped": position.turn is Color.BLACK}


def still_board(pieces: Mapping[int, Piece], bottom: Color, marks: Mapping[int, Tone]) -> BoardView:
    return {
        "pieces": symbols(pieces),
        "flipped": bottom is Color.BLACK,
        "movable": [],
        "premovable": [],
        "compelled": [],
        "selected": None,
        "targets": [],
        "atFork": False,
        "trail": None,
        "arrows": [],
        "marks": marks,
        "dangers": [],
        "motion": None,
    }
