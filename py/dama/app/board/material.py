"""What a line of play wins and loses in material."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from dama.rules.move import Move
from dama.rules.pieces import Color
from dama.rules.position import Position

KING_IN_MEN = 3


class MaterialChange(NamedTuple):
    """From one side's point of view. A king that is crowned and then taken counts as a man."""

    won: int  # pieces
    lost: int
    own_kings: int  # the change in their number
    their_kings: int

    @classmethod
    def along(cls, start: Position, line: Sequence[Move], side: Color) -> MaterialChange:
        *_, end = start, *start.along(line)

        def kings_gained(color: Color) -> int:
            before, after = (p.kings & p.army(color) for p in (start, end))
            return after.bit_count() - before.bit_count()

        won, lost = (start.count(color) - end.count(color) for color in (side.opponent, side))
        return cls(won, lost, kings_gained(side), kings_gained(side.opponent))

    @property
    def profit(self) -> int:
        """In men."""
        return self.won - self.lost + (KING_IN_MEN - 1) * (self.own_kings - self.their_kings)


def material_lead(position: Position, side: Color) -> int:
    """In men."""
    own, theirs = (
        position.count(color)
        + (KING_IN_MEN - 1) * (position.kings & position.army(color)).bit_count()
        for color in (side, side.opponent)
    )
    return own - theirs


def is_sacrifice(position: Position, move: Move) -> bool:
    """Whether the move takes nothing, and obliges the opponent to capture."""
    return not move.taken and position.after(move).choices().must_take > 0
