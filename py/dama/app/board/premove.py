"""A move that is queued while the opponent thinks."""

from typing import NamedTuple

from dama.app.board.move_input import MoveInput
from dama.rules.move import Move
from dama.rules.position import Position
from dama.rules.squares import RAYS, mask_of


class Premove(NamedTuple):
    """The first two taps of a move. Until it has a target, the piece has only been picked up."""

    start: int
    target: int | None = None

    def move_in(self, position: Position) -> Move | None:
        """None if it has become illegal, or if its chain comes to a choice."""
        taps = MoveInput(position)
        if self.start in taps.movable():
            taps.tap(self.start)
        return taps.tap(self.target) if self.target in taps.targets() else None


def premove_targets(position: Position, square: int) -> list[int]:
    """Where a piece of the waiting side might step or first land, once the other side has moved.

    That may be where one of its own side stands now, as it is for most recaptures.
    """
    piece, replies = position.piece_at(square), position.legal_moves()
    assert piece
    own, enemies = position.army(piece.color), position.army(position.turn)
    may_be_empty = ~(own | enemies) | mask_of(s for m in replies for s in (m.start, *m.taken))
    may_be_enemy = enemies | mask_of(move.end for move in replies)
    targets = []
    for direction in piece.directions:
        for distance, ahead in enumerate(RAYS[direction][square], 1):
            if may_be_empty >> ahead & 1:
                targets.append(ahead)
            elif own >> ahead & 1:
                break
            may_jump_it = distance == 1 and may_be_enemy >> ahead & 1
            if not (piece.king or may_jump_it):
                break
    return targets
