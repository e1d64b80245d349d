"""The engine's lines as people read them: from White's side, in men, with move numbers."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from math import tanh
from typing import TYPE_CHECKING

from dama.app.board.panel import SIDE_NAMES
from dama.app.core.text import Text
from dama.notation.pdn import Node, Record
from dama.rules.move import Move
from dama.rules.pieces import Color
from dama.rules.position import Position

if TYPE_CHECKING:
    from dama.engine import Line

#: A lead of this many hundredths of a man fills about seven eighths of the bar.
_BAR_SCALE = 300


@dataclass(frozen=True)
class Evaluation:
    #: Hundredths of a man, positive when White stands better.
    score: int
    #: Until a forced win or loss, if the engine sees one.
    plies_to_end: int | None

    @classmethod
    def of(cls, line: Line, turn: Color) -> Evaluation:
        score = line.score if turn is Color.WHITE else -line.score
        return cls(score, line.plies_to_end if score else None)

    @property
    def white_share(self) -> float:
        """How much of a bar to fill for White, from 0 to 1. It is a picture, not a probability."""
        if self.plies_to_end is not None:
            return float(self.score > 0)
        return round(0.5 + tanh(self.score / _BAR_SCALE) / 2, 3)

    @property
    def verdict(self) -> Text:
        """Of an exact result: who wins, and in how many moves of their own."""
        if self.plies_to_end is None:
            return Text("result.draw")
        side = SIDE_NAMES[Color.WHITE if self.score > 0 else Color.BLACK]
        return Text("analysis.wins_in", side=side, moves=(self.plies_to_end + 1) // 2)

    def __str__(self) -> str:
        """`+0.35`, or `-#4` where Black wins within four moves."""
        if self.plies_to_end is not None:
            return f"{'+' if self.score > 0 else '-'}#{(self.plies_to_end + 1) // 2}"
        return f"{self.score / 100:+.2f}" if self.score else "0.00"


def write_line(
    record: Record, start: Node, moves: tuple[Move, ...], write: Callable[[Position, Move], str]
) -> str:
    """Moves that would follow a node, numbered as they would be in its record."""
    words = []
    before = start.position, *start.position.along(moves)
    for plies, move in enumerate(moves):
        number = record.number(start.ply + plies + 1)
        numbered = not plies or before[plies].turn is Color.WHITE
        words.append(f"{number} " * numbered + write(before[plies], move))
    return " ".join(words)
